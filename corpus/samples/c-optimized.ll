; ModuleID = 'histogram.c'
source_filename = "histogram.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.str = private unnamed_addr constant [10 x i8] c"%6.2f %s\0A\00", align 1
@.str.1 = private unnamed_addr constant [6 x i8] c"empty\00", align 1
@.str.2 = private unnamed_addr constant [12 x i8] c"one; \22rare\22\00", align 1
@.str.3 = private unnamed_addr constant [5 x i8] c"many\00", align 1

; Function Attrs: nofree norecurse nounwind memory(argmem: readwrite) uwtable
define dso_local void @record(ptr noundef captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 {
  %4 = icmp sgt i32 %2, 0
  br i1 %4, label %5, label %10

5:                                                ; preds = %3
  %6 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %7 = getelementptr inbounds nuw i8, ptr %0, i64 16
  %8 = getelementptr inbounds nuw i8, ptr %0, i64 80
  %9 = zext nneg i32 %2 to i64
  br label %11

10:                                               ; preds = %33, %3
  ret void

11:                                               ; preds = %5, %33
  %12 = phi i64 [ 0, %5 ], [ %34, %33 ]
  %13 = getelementptr inbounds nuw float, ptr %1, i64 %12
  %14 = load float, ptr %13, align 4, !tbaa !8
  %15 = fpext float %14 to double
  %16 = load double, ptr %0, align 8, !tbaa !10
  %17 = fneg double %16
  %18 = tail call double @llvm.fmuladd.f64(double %15, double 1.000000e-01, double %17)
  %19 = load double, ptr %6, align 8, !tbaa !13
  %20 = fdiv double %18, %19
  %21 = fadd double %20, 5.000000e-01
  %22 = fcmp olt double %21, 0.000000e+00
  %23 = fcmp oge double %21, 1.600000e+01
  %24 = or i1 %22, %23
  br i1 %24, label %25, label %27

25:                                               ; preds = %11
  %26 = atomicrmw add ptr %8, i32 1 seq_cst, align 8
  br label %33

27:                                               ; preds = %11
  %28 = fptosi double %21 to i32
  %29 = sext i32 %28 to i64
  %30 = getelementptr inbounds i32, ptr %7, i64 %29
  %31 = load i32, ptr %30, align 4, !tbaa !4
  %32 = add i32 %31, 1
  store i32 %32, ptr %30, align 4, !tbaa !4
  br label %33

33:                                               ; preds = %27, %25
  %34 = add nuw nsw i64 %12, 1
  %35 = icmp eq i64 %34, %9
  br i1 %35, label %10, label %11, !llvm.loop !14
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #1

; Function Attrs: nofree nounwind uwtable
define dso_local void @report(ptr noundef readonly captures(none) %0) local_unnamed_addr #2 {
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 16
  br label %5

4:                                                ; preds = %5
  ret void

5:                                                ; preds = %1, %5
  %6 = phi i64 [ 0, %1 ], [ %19, %5 ]
  %7 = load double, ptr %0, align 8, !tbaa !10
  %8 = trunc nuw nsw i64 %6 to i32
  %9 = uitofp nneg i32 %8 to double
  %10 = load double, ptr %2, align 8, !tbaa !13
  %11 = tail call double @llvm.fmuladd.f64(double %9, double %10, double %7)
  %12 = getelementptr inbounds nuw i32, ptr %3, i64 %6
  %13 = load i32, ptr %12, align 4, !tbaa !4
  %14 = icmp eq i32 %13, 1
  %15 = select i1 %14, ptr @.str.2, ptr @.str.3
  %16 = icmp eq i32 %13, 0
  %17 = select i1 %16, ptr @.str.1, ptr %15
  %18 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str, double noundef %11, ptr noundef nonnull %17)
  %19 = add nuw nsw i64 %6, 1
  %20 = icmp eq i64 %19, 16
  br i1 %20, label %4, label %5, !llvm.loop !16
}

; Function Attrs: nofree nounwind
declare noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #3

attributes #0 = { nofree norecurse nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nofree nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{!9, !9, i64 0}
!9 = !{!"float", !6, i64 0}
!10 = !{!11, !12, i64 0}
!11 = !{!"histogram", !12, i64 0, !12, i64 8, !6, i64 16, !6, i64 80}
!12 = !{!"double", !6, i64 0}
!13 = !{!11, !12, i64 8}
!14 = distinct !{!14, !15}
!15 = !{!"llvm.loop.mustprogress"}
!16 = distinct !{!16, !15}
