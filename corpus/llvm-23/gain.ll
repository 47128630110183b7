; ModuleID = 'gain.c'
source_filename = "gain.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: mustprogress nofree nooutline norecurse nosync nounwind willreturn memory(none) uwtable
define dso_local noundef half @halve(half noundef %0) local_unnamed_addr #0 !dbg !15 {
    #dbg_value(half %0, !19, !DIExpression(), !20)
  %2 = fmul half %0, 9.997550e-02, !dbg !21
  ret half %2, !dbg !22
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable
define dso_local noundef float @amplify(float noundef %0, float noundef %1) local_unnamed_addr #1 !dbg !23 {
    #dbg_value(float %0, !28, !DIExpression(), !30)
    #dbg_value(float %1, !29, !DIExpression(), !30)
  %3 = fcmp oeq float %1, +inf, !dbg !31
  br i1 %3, label %10, label %4, !dbg !32

4:                                                ; preds = %2
  %5 = fmul float %0, %1, !dbg !33
    #dbg_value(float %5, !34, !DIExpression(), !39)
    #dbg_value(float 3.000000e-01, !38, !DIExpression(), !39)
  %6 = fcmp ogt float %5, 3.000000e-01, !dbg !41
  %7 = fcmp olt float %5, -3.000000e-01, !dbg !42
  %8 = select i1 %7, float -3.000000e-01, float %5, !dbg !42
  %9 = select i1 %6, float 3.000000e-01, float %8, !dbg !42
  br label %10, !dbg !43

10:                                               ; preds = %2, %4
  %11 = phi float [ %9, %4 ], [ +qnan, %2 ], !dbg !44
  ret float %11, !dbg !45
}

attributes #0 = { mustprogress nofree nooutline norecurse nosync nounwind willreturn memory(none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4, !5, !6, !7, !8, !9}
!llvm.errno.tbaa = !{!10}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "gain.c", directory: ".", checksumkind: CSK_MD5, checksum: "ab361948b2411323524fe891389a422d")
!2 = !{!3}
!3 = !DIBasicType(name: "_Float16", size: 16, encoding: DW_ATE_float)
!4 = !{i32 7, !"Dwarf Version", i32 5}
!5 = !{i32 2, !"Debug Info Version", i32 3}
!6 = !{i32 8, !"PIC Level", i32 2}
!7 = !{i32 7, !"PIE Level", i32 2}
!8 = !{i32 7, !"uwtable", i32 2}
!9 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!10 = !{!11, !12, i64 0}
!11 = !{!"__libc_errno", !12, i64 0}
!12 = !{!"int", !13, i64 0}
!13 = !{!"omnipotent char", !14, i64 0}
!14 = !{!"Simple C/C++ TBAA"}
!15 = distinct !DISubprogram(name: "halve", scope: !1, file: !1, line: 6, type: !16, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !18, keyInstructions: true)
!16 = !DISubroutineType(types: !17)
!17 = !{!3, !3}
!18 = !{!19}
!19 = !DILocalVariable(name: "sample", arg: 1, scope: !15, file: !1, line: 6, type: !3)
!20 = !DILocation(line: 0, scope: !15)
!21 = !DILocation(line: 7, column: 19, scope: !15, atomGroup: 1, atomRank: 2)
!22 = !DILocation(line: 7, column: 5, scope: !15, atomGroup: 1, atomRank: 1)
!23 = distinct !DISubprogram(name: "amplify", scope: !1, file: !1, line: 10, type: !24, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !27, keyInstructions: true)
!24 = !DISubroutineType(types: !25)
!25 = !{!26, !26, !26}
!26 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!27 = !{!28, !29}
!28 = !DILocalVariable(name: "sample", arg: 1, scope: !23, file: !1, line: 10, type: !26)
!29 = !DILocalVariable(name: "gain", arg: 2, scope: !23, file: !1, line: 10, type: !26)
!30 = !DILocation(line: 0, scope: !23)
!31 = !DILocation(line: 11, column: 17, scope: !23, atomGroup: 2, atomRank: 2)
!32 = !DILocation(line: 11, column: 12, scope: !23, atomGroup: 2, atomRank: 1)
!33 = !DILocation(line: 11, column: 73, scope: !23)
!34 = !DILocalVariable(name: "sample", arg: 1, scope: !35, file: !1, line: 2, type: !26)
!35 = distinct !DISubprogram(name: "clamp", scope: !1, file: !1, line: 2, type: !36, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !37, keyInstructions: true)
!36 = !DISubroutineType(cc: DW_CC_nocall, types: !25)
!37 = !{!34, !38}
!38 = !DILocalVariable(name: "limit", arg: 2, scope: !35, file: !1, line: 2, type: !26)
!39 = !DILocation(line: 0, scope: !35, inlinedAt: !40)
!40 = distinct !DILocation(line: 11, column: 60, scope: !23)
!41 = !DILocation(line: 3, column: 19, scope: !35, inlinedAt: !40, atomGroup: 2, atomRank: 2)
!42 = !DILocation(line: 3, column: 12, scope: !35, inlinedAt: !40, atomGroup: 2, atomRank: 1)
!43 = !DILocation(line: 11, column: 12, scope: !23)
!44 = !DILocation(line: 11, column: 12, scope: !23, atomGroup: 1, atomRank: 2)
!45 = !DILocation(line: 11, column: 5, scope: !23, atomGroup: 1, atomRank: 1)
