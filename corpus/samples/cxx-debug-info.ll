; ModuleID = 'shapes.cpp'
source_filename = "shapes.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%"class.shapes::Polygon" = type { %"struct.shapes::Shape", double }
%"struct.shapes::Shape" = type { ptr }
%"class.shapes::Polygon.0" = type { %"struct.shapes::Shape", double }

$_ZN6shapes7PolygonILi3EED0Ev = comdat any

$_ZNK6shapes7PolygonILi3EE4areaEv = comdat any

$_ZN6shapes5ShapeD2Ev = comdat any

$_ZN6shapes7PolygonILi4EED0Ev = comdat any

$_ZNK6shapes7PolygonILi4EE4areaEv = comdat any

$_ZTIN6shapes10DegenerateE = comdat any

$_ZTSN6shapes10DegenerateE = comdat any

$_ZTVN6shapes7PolygonILi3EEE = comdat any

$_ZTIN6shapes7PolygonILi3EEE = comdat any

$_ZTSN6shapes7PolygonILi3EEE = comdat any

$_ZTIN6shapes5ShapeE = comdat any

$_ZTSN6shapes5ShapeE = comdat any

$_ZTVN6shapes7PolygonILi4EEE = comdat any

$_ZTIN6shapes7PolygonILi4EEE = comdat any

$_ZTSN6shapes7PolygonILi4EEE = comdat any

@_ZTIN6shapes10DegenerateE = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTSN6shapes10DegenerateE }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTSN6shapes10DegenerateE = linkonce_odr dso_local constant [22 x i8] c"N6shapes10DegenerateE\00", comdat, align 1
@_ZTVN6shapes7PolygonILi3EEE = linkonce_odr dso_local unnamed_addr constant { [5 x ptr] } { [5 x ptr] [ptr null, ptr @_ZTIN6shapes7PolygonILi3EEE, ptr @_ZN6shapes5ShapeD2Ev, ptr @_ZN6shapes7PolygonILi3EED0Ev, ptr @_ZNK6shapes7PolygonILi3EE4areaEv] }, comdat, align 8, !dbg !0
@_ZTIN6shapes7PolygonILi3EEE = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTSN6shapes7PolygonILi3EEE, ptr @_ZTIN6shapes5ShapeE }, comdat, align 8
@_ZTVN10__cxxabiv120__si_class_type_infoE = external global [0 x ptr]
@_ZTSN6shapes7PolygonILi3EEE = linkonce_odr dso_local constant [24 x i8] c"N6shapes7PolygonILi3EEE\00", comdat, align 1
@_ZTIN6shapes5ShapeE = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTSN6shapes5ShapeE }, comdat, align 8
@_ZTSN6shapes5ShapeE = linkonce_odr dso_local constant [16 x i8] c"N6shapes5ShapeE\00", comdat, align 1
@_ZTVN6shapes7PolygonILi4EEE = linkonce_odr dso_local unnamed_addr constant { [5 x ptr] } { [5 x ptr] [ptr null, ptr @_ZTIN6shapes7PolygonILi4EEE, ptr @_ZN6shapes5ShapeD2Ev, ptr @_ZN6shapes7PolygonILi4EED0Ev, ptr @_ZNK6shapes7PolygonILi4EE4areaEv] }, comdat, align 8, !dbg !31
@_ZTIN6shapes7PolygonILi4EEE = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTSN6shapes7PolygonILi4EEE, ptr @_ZTIN6shapes5ShapeE }, comdat, align 8
@_ZTSN6shapes7PolygonILi4EEE = linkonce_odr dso_local constant [24 x i8] c"N6shapes7PolygonILi4EEE\00", comdat, align 1

; Function Attrs: mustprogress uwtable
define dso_local noundef double @_ZN6shapes10total_areaEd(double noundef %0) local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !76 {
  %2 = alloca %"class.shapes::Polygon", align 8, !DIAssignID !101
    #dbg_assign(i1 poison, !81, !DIExpression(), !101, ptr %2, !DIExpression(), !102)
  %3 = alloca %"class.shapes::Polygon.0", align 8, !DIAssignID !103
    #dbg_assign(i1 poison, !83, !DIExpression(), !103, ptr %3, !DIExpression(), !102)
  %4 = alloca [2 x ptr], align 16, !DIAssignID !104
    #dbg_assign(i1 poison, !84, !DIExpression(), !104, ptr %4, !DIExpression(), !102)
    #dbg_value(double %0, !80, !DIExpression(), !105)
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #7, !dbg !106
    #dbg_value(ptr %2, !107, !DIExpression(), !112)
    #dbg_value(double %0, !110, !DIExpression(), !112)
  store ptr getelementptr inbounds nuw inrange(-16, 24) (i8, ptr @_ZTVN6shapes7PolygonILi3EEE, i64 16), ptr %2, align 8, !dbg !114, !tbaa !115, !DIAssignID !117
    #dbg_assign(ptr getelementptr inbounds nuw inrange(-16, 24) (i8, ptr @_ZTVN6shapes7PolygonILi3EEE, i64 16), !81, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !117, ptr %2, !DIExpression(), !102)
  %5 = getelementptr inbounds nuw i8, ptr %2, i64 8, !dbg !118
  store double %0, ptr %5, align 8, !dbg !119, !tbaa !120, !DIAssignID !124
    #dbg_assign(double %0, !81, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !124, ptr %5, !DIExpression(), !102)
  %6 = fcmp ugt double %0, 0.000000e+00, !dbg !125
  br i1 %6, label %10, label %7, !dbg !128

7:                                                ; preds = %1
  %8 = tail call ptr @__cxa_allocate_exception(i64 1) #7, !dbg !129
  invoke void @__cxa_throw(ptr %8, ptr nonnull @_ZTIN6shapes10DegenerateE, ptr null) #8
          to label %9 unwind label %14, !dbg !129

9:                                                ; preds = %7
  unreachable

10:                                               ; preds = %1
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #7, !dbg !130
    #dbg_value(ptr %3, !131, !DIExpression(), !136)
    #dbg_value(double %0, !134, !DIExpression(), !136)
  store ptr getelementptr inbounds nuw inrange(-16, 24) (i8, ptr @_ZTVN6shapes7PolygonILi4EEE, i64 16), ptr %3, align 8, !dbg !138, !tbaa !115, !DIAssignID !139
    #dbg_assign(ptr getelementptr inbounds nuw inrange(-16, 24) (i8, ptr @_ZTVN6shapes7PolygonILi4EEE, i64 16), !83, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !139, ptr %3, !DIExpression(), !102)
  %11 = getelementptr inbounds nuw i8, ptr %3, i64 8, !dbg !140
  store double %0, ptr %11, align 8, !dbg !141, !tbaa !142, !DIAssignID !144
    #dbg_assign(double %0, !83, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !144, ptr %11, !DIExpression(), !102)
  call void @llvm.lifetime.start.p0(ptr nonnull %4) #7, !dbg !145
  store ptr %2, ptr %4, align 16, !dbg !146, !tbaa !147, !DIAssignID !150
    #dbg_assign(ptr %2, !84, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !150, ptr %4, !DIExpression(), !102)
  %12 = getelementptr inbounds nuw i8, ptr %4, i64 8, !dbg !151
  store ptr %3, ptr %12, align 8, !dbg !146, !tbaa !147, !DIAssignID !152
    #dbg_assign(ptr %3, !84, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !152, ptr %12, !DIExpression(), !102)
    #dbg_value(double 0.000000e+00, !89, !DIExpression(), !102)
    #dbg_value(ptr %4, !90, !DIExpression(), !153)
    #dbg_value(ptr %4, !95, !DIExpression(DW_OP_plus_uconst, 16, DW_OP_stack_value), !153)
    #dbg_value(!DIArgList(ptr %4, i64 0), !93, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !153)
  br label %16, !dbg !154

13:                                               ; preds = %25
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #7, !dbg !155
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #7, !dbg !155
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #7, !dbg !155
  br label %39

14:                                               ; preds = %7
  %15 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIN6shapes10DegenerateE, !dbg !156
  br label %31, !dbg !156

16:                                               ; preds = %10, %25
  %17 = phi i64 [ 0, %10 ], [ %27, %25 ]
  %18 = phi double [ 0.000000e+00, %10 ], [ %26, %25 ]
    #dbg_value(!DIArgList(ptr %4, i64 %17), !93, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !153)
    #dbg_value(double %18, !89, !DIExpression(), !102)
  %19 = getelementptr inbounds nuw i8, ptr %4, i64 %17, !dbg !157
    #dbg_value(ptr %19, !93, !DIExpression(), !153)
  %20 = load ptr, ptr %19, align 8, !dbg !158, !tbaa !147
    #dbg_value(ptr %20, !96, !DIExpression(), !159)
  %21 = load ptr, ptr %20, align 8, !dbg !160, !tbaa !115
  %22 = getelementptr inbounds nuw i8, ptr %21, i64 16, !dbg !160
  %23 = load ptr, ptr %22, align 8, !dbg !160
  %24 = invoke noundef double %23(ptr noundef nonnull align 8 dereferenceable(8) %20)
          to label %25 unwind label %29, !dbg !160

25:                                               ; preds = %16
  %26 = fadd double %18, %24, !dbg !161
    #dbg_value(double %26, !89, !DIExpression(), !102)
  %27 = add nuw nsw i64 %17, 8, !dbg !162
    #dbg_value(!DIArgList(ptr %4, i64 %27), !93, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !153)
  %28 = icmp eq i64 %27, 16, !dbg !157
  br i1 %28, label %13, label %16, !dbg !163, !llvm.loop !164

29:                                               ; preds = %16
  %30 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIN6shapes10DegenerateE, !dbg !168
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #7, !dbg !155
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #7, !dbg !155
  br label %31, !dbg !155

31:                                               ; preds = %29, %14
  %32 = phi { ptr, i32 } [ %30, %29 ], [ %15, %14 ]
  %33 = extractvalue { ptr, i32 } %32, 1, !dbg !156
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #7, !dbg !155
  %34 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIN6shapes10DegenerateE) #7, !dbg !169
  %35 = icmp eq i32 %33, %34, !dbg !169
  br i1 %35, label %36, label %41, !dbg !169

36:                                               ; preds = %31
  %37 = extractvalue { ptr, i32 } %32, 0, !dbg !156
  %38 = call ptr @__cxa_begin_catch(ptr %37) #7, !dbg !169
    #dbg_value(ptr %38, !98, !DIExpression(), !105)
  call void @__cxa_end_catch(), !dbg !170
  br label %39

39:                                               ; preds = %36, %13
  %40 = phi double [ -1.000000e+00, %36 ], [ %26, %13 ], !dbg !105
  ret double %40, !dbg !172

41:                                               ; preds = %31
  resume { ptr, i32 } %32, !dbg !169
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare i32 @__gxx_personality_v0(...)

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nofree nosync nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #2

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

declare ptr @__cxa_allocate_exception(i64) local_unnamed_addr

; Function Attrs: cold noreturn
declare void @__cxa_throw(ptr, ptr, ptr) local_unnamed_addr #3

; Function Attrs: inlinehint mustprogress nounwind uwtable
define linkonce_odr dso_local void @_ZN6shapes7PolygonILi3EED0Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #4 comdat align 2 !dbg !173 {
    #dbg_value(ptr %0, !178, !DIExpression(), !179)
  tail call void @_ZdlPvm(ptr noundef %0, i64 noundef 16) #9, !dbg !180
  ret void, !dbg !181
}

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local noundef double @_ZNK6shapes7PolygonILi3EE4areaEv(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #5 comdat align 2 !dbg !182 {
    #dbg_value(ptr %0, !184, !DIExpression(), !186)
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 8, !dbg !187
  %3 = load double, ptr %2, align 8, !dbg !187, !tbaa !120
  %4 = fmul double %3, %3, !dbg !188
  %5 = fmul double %4, 4.330000e-01, !dbg !189
  ret double %5, !dbg !190
}

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local void @_ZN6shapes5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #5 comdat align 2 !dbg !191 {
    #dbg_value(ptr %0, !193, !DIExpression(), !195)
  ret void, !dbg !196
}

; Function Attrs: nobuiltin nounwind
declare !dbg !197 void @_ZdlPvm(ptr noundef, i64 noundef) local_unnamed_addr #6

; Function Attrs: inlinehint mustprogress nounwind uwtable
define linkonce_odr dso_local void @_ZN6shapes7PolygonILi4EED0Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #4 comdat align 2 !dbg !201 {
    #dbg_value(ptr %0, !206, !DIExpression(), !207)
  tail call void @_ZdlPvm(ptr noundef %0, i64 noundef 16) #9, !dbg !208
  ret void, !dbg !209
}

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local noundef double @_ZNK6shapes7PolygonILi4EE4areaEv(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #5 comdat align 2 !dbg !210 {
    #dbg_value(ptr %0, !212, !DIExpression(), !214)
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 8, !dbg !215
  %3 = load double, ptr %2, align 8, !dbg !215, !tbaa !142
  %4 = fmul double %3, %3, !dbg !216
  ret double %4, !dbg !217
}

attributes #0 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nofree nosync nounwind memory(none) }
attributes #3 = { cold noreturn }
attributes #4 = { inlinehint mustprogress nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { mustprogress nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nobuiltin nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { nounwind }
attributes #8 = { noreturn }
attributes #9 = { builtin nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!65, !66, !67, !68, !69, !70, !71}
!llvm.errno.tbaa = !{!72}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTVN6shapes7PolygonILi3EEE", scope: !2, file: !3, type: !11, isLocal: false, isDefinition: true, declaration: !49, align: 64)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !8, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "shapes.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "3c86ebc043a98cddb0218634623d4af3")
!4 = !{!5}
!5 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Degenerate", scope: !6, file: !3, line: 4, size: 8, flags: DIFlagTypePassByValue, elements: !7, identifier: "_ZTSN6shapes10DegenerateE")
!6 = !DINamespace(name: "shapes", scope: null)
!7 = !{}
!8 = !{!0, !9, !31}
!9 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression())
!10 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTVN6shapes5ShapeE", scope: !2, file: !3, type: !11, isLocal: false, isDefinition: true, declaration: !12, align: 64)
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!12 = !DIDerivedType(tag: DW_TAG_variable, name: "_vtable$", scope: !13, file: !3, baseType: !11, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!13 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", scope: !6, file: !3, line: 6, size: 64, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !14, vtableHolder: !13, identifier: "_ZTSN6shapes5ShapeE")
!14 = !{!15, !21, !25}
!15 = !DIDerivedType(tag: DW_TAG_member, name: "_vptr$Shape", scope: !3, file: !3, baseType: !16, size: 64, flags: DIFlagArtificial)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64)
!17 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "__vtbl_ptr_type", baseType: !18, size: 64)
!18 = !DISubroutineType(types: !19)
!19 = !{!20}
!20 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!21 = !DISubprogram(name: "~Shape", linkageName: "_ZN6shapes5ShapeD4Ev", scope: !13, file: !3, line: 7, type: !22, scopeLine: 7, containingType: !13, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!22 = !DISubroutineType(types: !23)
!23 = !{null, !24}
!24 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!25 = !DISubprogram(name: "area", linkageName: "_ZNK6shapes5Shape4areaEv", scope: !13, file: !3, line: 8, type: !26, scopeLine: 8, containingType: !13, virtualIndex: 2, flags: DIFlagPrototyped, spFlags: DISPFlagPureVirtual | DISPFlagOptimized)
!26 = !DISubroutineType(types: !27)
!27 = !{!28, !29}
!28 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!29 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !30, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!30 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !13)
!31 = !DIGlobalVariableExpression(var: !32, expr: !DIExpression())
!32 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTVN6shapes7PolygonILi4EEE", scope: !2, file: !3, type: !11, isLocal: false, isDefinition: true, declaration: !33, align: 64)
!33 = !DIDerivedType(tag: DW_TAG_variable, name: "_vtable$", scope: !34, file: !3, baseType: !11, flags: DIFlagArtificial | DIFlagStaticMember)
!34 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Polygon<4>", scope: !6, file: !3, line: 11, size: 128, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !35, vtableHolder: !13, templateParams: !47, identifier: "_ZTSN6shapes7PolygonILi4EEE")
!35 = !{!36, !37, !38, !42}
!36 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !34, baseType: !13, flags: DIFlagPublic, extraData: i32 0)
!37 = !DIDerivedType(tag: DW_TAG_member, name: "side", scope: !34, file: !3, line: 22, baseType: !28, size: 64, offset: 64)
!38 = !DISubprogram(name: "Polygon", linkageName: "_ZN6shapes7PolygonILi4EEC4Ed", scope: !34, file: !3, line: 13, type: !39, scopeLine: 13, flags: DIFlagPublic | DIFlagExplicit | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!39 = !DISubroutineType(types: !40)
!40 = !{null, !41, !28}
!41 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !34, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!42 = !DISubprogram(name: "area", linkageName: "_ZNK6shapes7PolygonILi4EE4areaEv", scope: !34, file: !3, line: 17, type: !43, scopeLine: 17, containingType: !34, virtualIndex: 2, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!43 = !DISubroutineType(types: !44)
!44 = !{!28, !45}
!45 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !46, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!46 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !34)
!47 = !{!48}
!48 = !DITemplateValueParameter(name: "Sides", type: !20, value: i32 4)
!49 = !DIDerivedType(tag: DW_TAG_variable, name: "_vtable$", scope: !50, file: !3, baseType: !11, flags: DIFlagArtificial | DIFlagStaticMember)
!50 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Polygon<3>", scope: !6, file: !3, line: 11, size: 128, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !51, vtableHolder: !13, templateParams: !63, identifier: "_ZTSN6shapes7PolygonILi3EEE")
!51 = !{!52, !53, !54, !58}
!52 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !50, baseType: !13, flags: DIFlagPublic, extraData: i32 0)
!53 = !DIDerivedType(tag: DW_TAG_member, name: "side", scope: !50, file: !3, line: 22, baseType: !28, size: 64, offset: 64)
!54 = !DISubprogram(name: "Polygon", linkageName: "_ZN6shapes7PolygonILi3EEC4Ed", scope: !50, file: !3, line: 13, type: !55, scopeLine: 13, flags: DIFlagPublic | DIFlagExplicit | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!55 = !DISubroutineType(types: !56)
!56 = !{null, !57, !28}
!57 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !50, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!58 = !DISubprogram(name: "area", linkageName: "_ZNK6shapes7PolygonILi3EE4areaEv", scope: !50, file: !3, line: 17, type: !59, scopeLine: 17, containingType: !50, virtualIndex: 2, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!59 = !DISubroutineType(types: !60)
!60 = !{!28, !61}
!61 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !62, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!62 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !50)
!63 = !{!64}
!64 = !DITemplateValueParameter(name: "Sides", type: !20, value: i32 3)
!65 = !{i32 7, !"Dwarf Version", i32 5}
!66 = !{i32 2, !"Debug Info Version", i32 3}
!67 = !{i32 1, !"wchar_size", i32 4}
!68 = !{i32 8, !"PIC Level", i32 2}
!69 = !{i32 7, !"PIE Level", i32 2}
!70 = !{i32 7, !"uwtable", i32 2}
!71 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!72 = !{!73, !73, i64 0}
!73 = !{!"int", !74, i64 0}
!74 = !{!"omnipotent char", !75, i64 0}
!75 = !{!"Simple C++ TBAA"}
!76 = distinct !DISubprogram(name: "total_area", linkageName: "_ZN6shapes10total_areaEd", scope: !6, file: !3, line: 25, type: !77, scopeLine: 25, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !79, keyInstructions: true)
!77 = !DISubroutineType(types: !78)
!78 = !{!28, !28}
!79 = !{!80, !81, !83, !84, !89, !90, !93, !95, !96, !98}
!80 = !DILocalVariable(name: "side", arg: 1, scope: !76, file: !3, line: 25, type: !28)
!81 = !DILocalVariable(name: "triangle", scope: !82, file: !3, line: 27, type: !62)
!82 = distinct !DILexicalBlock(scope: !76, file: !3, line: 26, column: 9)
!83 = !DILocalVariable(name: "square", scope: !82, file: !3, line: 28, type: !46)
!84 = !DILocalVariable(name: "all", scope: !82, file: !3, line: 29, type: !85)
!85 = !DICompositeType(tag: DW_TAG_array_type, baseType: !86, size: 128, elements: !87)
!86 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !30, size: 64)
!87 = !{!88}
!88 = !DISubrange(count: 2)
!89 = !DILocalVariable(name: "sum", scope: !82, file: !3, line: 30, type: !28)
!90 = !DILocalVariable(name: "__range2", scope: !91, type: !92, flags: DIFlagArtificial)
!91 = distinct !DILexicalBlock(scope: !82, file: !3, line: 31, column: 9)
!92 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !85, size: 64)
!93 = !DILocalVariable(name: "__begin2", scope: !91, type: !94, flags: DIFlagArtificial)
!94 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !86, size: 64)
!95 = !DILocalVariable(name: "__end2", scope: !91, type: !94, flags: DIFlagArtificial)
!96 = !DILocalVariable(name: "shape", scope: !97, file: !3, line: 31, type: !86)
!97 = distinct !DILexicalBlock(scope: !91, file: !3, line: 31, column: 9)
!98 = !DILocalVariable(scope: !76, file: !3, line: 34, type: !99)
!99 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !100, size: 64)
!100 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !5)
!101 = distinct !DIAssignID()
!102 = !DILocation(line: 0, scope: !82)
!103 = distinct !DIAssignID()
!104 = distinct !DIAssignID()
!105 = !DILocation(line: 0, scope: !76)
!106 = !DILocation(line: 27, column: 9, scope: !82)
!107 = !DILocalVariable(name: "this", arg: 1, scope: !108, type: !111, flags: DIFlagArtificial | DIFlagObjectPointer)
!108 = distinct !DISubprogram(name: "Polygon", linkageName: "_ZN6shapes7PolygonILi3EEC2Ed", scope: !50, file: !3, line: 13, type: !55, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !54, retainedNodes: !109, keyInstructions: true)
!109 = !{!107, !110}
!110 = !DILocalVariable(name: "side", arg: 2, scope: !108, file: !3, line: 13, type: !28)
!111 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !50, size: 64)
!112 = !DILocation(line: 0, scope: !108, inlinedAt: !113)
!113 = distinct !DILocation(line: 27, column: 26, scope: !82)
!114 = !DILocation(line: 13, column: 48, scope: !108, inlinedAt: !113)
!115 = !{!116, !116, i64 0}
!116 = !{!"vtable pointer", !75, i64 0}
!117 = distinct !DIAssignID()
!118 = !DILocation(line: 13, column: 37, scope: !108, inlinedAt: !113)
!119 = !DILocation(line: 13, column: 37, scope: !108, inlinedAt: !113, atomGroup: 1, atomRank: 1)
!120 = !{!121, !123, i64 8}
!121 = !{!"_ZTSN6shapes7PolygonILi3EEE", !122, i64 0, !123, i64 8}
!122 = !{!"_ZTSN6shapes5ShapeE"}
!123 = !{!"double", !74, i64 0}
!124 = distinct !DIAssignID()
!125 = !DILocation(line: 14, column: 18, scope: !126, inlinedAt: !113, atomGroup: 2, atomRank: 2)
!126 = distinct !DILexicalBlock(scope: !127, file: !3, line: 14, column: 13)
!127 = distinct !DILexicalBlock(scope: !108, file: !3, line: 13, column: 48)
!128 = !DILocation(line: 14, column: 18, scope: !126, inlinedAt: !113, atomGroup: 2, atomRank: 1)
!129 = !DILocation(line: 15, column: 13, scope: !126, inlinedAt: !113)
!130 = !DILocation(line: 28, column: 9, scope: !82)
!131 = !DILocalVariable(name: "this", arg: 1, scope: !132, type: !135, flags: DIFlagArtificial | DIFlagObjectPointer)
!132 = distinct !DISubprogram(name: "Polygon", linkageName: "_ZN6shapes7PolygonILi4EEC2Ed", scope: !34, file: !3, line: 13, type: !39, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !38, retainedNodes: !133, keyInstructions: true)
!133 = !{!131, !134}
!134 = !DILocalVariable(name: "side", arg: 2, scope: !132, file: !3, line: 13, type: !28)
!135 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !34, size: 64)
!136 = !DILocation(line: 0, scope: !132, inlinedAt: !137)
!137 = distinct !DILocation(line: 28, column: 26, scope: !82)
!138 = !DILocation(line: 13, column: 48, scope: !132, inlinedAt: !137)
!139 = distinct !DIAssignID()
!140 = !DILocation(line: 13, column: 37, scope: !132, inlinedAt: !137)
!141 = !DILocation(line: 13, column: 37, scope: !132, inlinedAt: !137, atomGroup: 1, atomRank: 1)
!142 = !{!143, !123, i64 8}
!143 = !{!"_ZTSN6shapes7PolygonILi4EEE", !122, i64 0, !123, i64 8}
!144 = distinct !DIAssignID()
!145 = !DILocation(line: 29, column: 9, scope: !82)
!146 = !DILocation(line: 29, column: 30, scope: !82, atomGroup: 1, atomRank: 1)
!147 = !{!148, !148, i64 0}
!148 = !{!"p1 _ZTSN6shapes5ShapeE", !149, i64 0}
!149 = !{!"any pointer", !74, i64 0}
!150 = distinct !DIAssignID()
!151 = !DILocation(line: 29, column: 30, scope: !82)
!152 = distinct !DIAssignID()
!153 = !DILocation(line: 0, scope: !91)
!154 = !DILocation(line: 31, column: 33, scope: !91, atomGroup: 16, atomRank: 1)
!155 = !DILocation(line: 34, column: 5, scope: !76)
!156 = !DILocation(line: 37, column: 1, scope: !82)
!157 = !DILocation(line: 31, column: 33, scope: !91, atomGroup: 6, atomRank: 1)
!158 = !DILocation(line: 31, column: 33, scope: !97, atomGroup: 8, atomRank: 2)
!159 = !DILocation(line: 0, scope: !97)
!160 = !DILocation(line: 32, column: 27, scope: !97)
!161 = !DILocation(line: 32, column: 17, scope: !97, atomGroup: 9, atomRank: 2)
!162 = !DILocation(line: 31, column: 33, scope: !91, atomGroup: 10, atomRank: 2)
!163 = !DILocation(line: 31, column: 33, scope: !91, atomGroup: 7, atomRank: 1)
!164 = distinct !{!164, !165, !166, !167}
!165 = !DILocation(line: 31, column: 9, scope: !91)
!166 = !DILocation(line: 32, column: 32, scope: !91)
!167 = !{!"llvm.loop.unroll.disable"}
!168 = !DILocation(line: 37, column: 1, scope: !97)
!169 = !DILocation(line: 34, column: 5, scope: !82)
!170 = !DILocation(line: 36, column: 5, scope: !171)
!171 = distinct !DILexicalBlock(scope: !76, file: !3, line: 34, column: 34)
!172 = !DILocation(line: 37, column: 1, scope: !76, atomGroup: 14, atomRank: 1)
!173 = distinct !DISubprogram(name: "~Polygon", linkageName: "_ZN6shapes7PolygonILi3EED0Ev", scope: !50, file: !3, line: 11, type: !174, scopeLine: 11, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !176, retainedNodes: !177, keyInstructions: true)
!174 = !DISubroutineType(types: !175)
!175 = !{null, !57}
!176 = !DISubprogram(name: "~Polygon", linkageName: "_ZN6shapes7PolygonILi3EED4Ev", scope: !50, type: !174, containingType: !50, virtualIndex: 0, flags: DIFlagPublic | DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!177 = !{!178}
!178 = !DILocalVariable(name: "this", arg: 1, scope: !173, type: !111, flags: DIFlagArtificial | DIFlagObjectPointer)
!179 = !DILocation(line: 0, scope: !173)
!180 = !DILocation(line: 11, column: 28, scope: !173)
!181 = !DILocation(line: 11, column: 28, scope: !173, atomGroup: 1, atomRank: 1)
!182 = distinct !DISubprogram(name: "area", linkageName: "_ZNK6shapes7PolygonILi3EE4areaEv", scope: !50, file: !3, line: 17, type: !59, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !58, retainedNodes: !183, keyInstructions: true)
!183 = !{!184}
!184 = !DILocalVariable(name: "this", arg: 1, scope: !182, type: !185, flags: DIFlagArtificial | DIFlagObjectPointer)
!185 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !62, size: 64)
!186 = !DILocation(line: 0, scope: !182)
!187 = !DILocation(line: 18, column: 16, scope: !182)
!188 = !DILocation(line: 18, column: 21, scope: !182)
!189 = !DILocation(line: 18, column: 28, scope: !182, atomGroup: 1, atomRank: 2)
!190 = !DILocation(line: 18, column: 9, scope: !182, atomGroup: 1, atomRank: 1)
!191 = distinct !DISubprogram(name: "~Shape", linkageName: "_ZN6shapes5ShapeD2Ev", scope: !13, file: !3, line: 7, type: !22, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !21, retainedNodes: !192, keyInstructions: true)
!192 = !{!193}
!193 = !DILocalVariable(name: "this", arg: 1, scope: !191, type: !194, flags: DIFlagArtificial | DIFlagObjectPointer)
!194 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64)
!195 = !DILocation(line: 0, scope: !191)
!196 = !DILocation(line: 7, column: 30, scope: !191, atomGroup: 1, atomRank: 1)
!197 = !DISubprogram(name: "operator delete", linkageName: "_ZdlPvm", scope: !3, file: !3, type: !198, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!198 = !DISubroutineType(types: !199)
!199 = !{null, !11, !200}
!200 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!201 = distinct !DISubprogram(name: "~Polygon", linkageName: "_ZN6shapes7PolygonILi4EED0Ev", scope: !34, file: !3, line: 11, type: !202, scopeLine: 11, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !204, retainedNodes: !205, keyInstructions: true)
!202 = !DISubroutineType(types: !203)
!203 = !{null, !41}
!204 = !DISubprogram(name: "~Polygon", linkageName: "_ZN6shapes7PolygonILi4EED4Ev", scope: !34, type: !202, containingType: !34, virtualIndex: 0, flags: DIFlagPublic | DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!205 = !{!206}
!206 = !DILocalVariable(name: "this", arg: 1, scope: !201, type: !135, flags: DIFlagArtificial | DIFlagObjectPointer)
!207 = !DILocation(line: 0, scope: !201)
!208 = !DILocation(line: 11, column: 28, scope: !201)
!209 = !DILocation(line: 11, column: 28, scope: !201, atomGroup: 1, atomRank: 1)
!210 = distinct !DISubprogram(name: "area", linkageName: "_ZNK6shapes7PolygonILi4EE4areaEv", scope: !34, file: !3, line: 17, type: !43, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !42, retainedNodes: !211, keyInstructions: true)
!211 = !{!212}
!212 = !DILocalVariable(name: "this", arg: 1, scope: !210, type: !213, flags: DIFlagArtificial | DIFlagObjectPointer)
!213 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !46, size: 64)
!214 = !DILocation(line: 0, scope: !210)
!215 = !DILocation(line: 18, column: 16, scope: !210)
!216 = !DILocation(line: 18, column: 21, scope: !210)
!217 = !DILocation(line: 18, column: 9, scope: !210, atomGroup: 1, atomRank: 1)
