define void @spin(i1 %again) !dbg !3 {
entry:
  br label %plain, !dbg !5

plain:                                            ; preds = %plain, %entry
    #dbg_value(i1 %again, !4, !DIExpression(), !5)
  br i1 %again, label %plain, label %hinted, !dbg !5, !llvm.loop !7

hinted:                                           ; preds = %hinted, %plain
  %slot = alloca i8, !DIAssignID !11
  br i1 %again, label %hinted, label %done, !llvm.loop !8, !dbg !5

done:                                             ; preds = %hinted
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, retainedTypes: !12)
!1 = !DIFile(filename: "spin.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "spin", file: !1, type: !6, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "again", scope: !3)
!5 = !DILocation(line: 2, scope: !3)
!6 = !DISubroutineType(types: !{})
!7 = distinct !{!7, !5, !5}
!8 = distinct !{!8, !5, !9, !DILocation(line: 3, scope: !3), !10}
!9 = !{!"llvm.loop.mustprogress"}
!10 = !{!"llvm.loop.unroll.followup_all", !5, !9}
!11 = distinct !DIAssignID()
!12 = !{!13}
!13 = !DIBasicType(name: "unrelated")
