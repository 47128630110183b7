; The syntax of LLVM 3.3: typed pointers, loads without a result type, retired words.
target triple = "x86_64-apple-macosx10.8.0"

%struct.node = type { i32, %struct.node* }

@.format = linker_private unnamed_addr constant [4 x i8] c"%d\0A\00", align 1
@total = common global i32 0, align 4
@sum_alias = alias weak i32 (%struct.node*)* @sum

define i32 @sum(%struct.node* nocapture %list) nounwind uwtable ssp address_safety {
entry:
  br label %loop

loop:                                             ; preds = %body, %entry
  %node = phi %struct.node* [ %list, %entry ], [ %next, %body ]
  %so_far = phi i32 [ 0, %entry ], [ %more, %body ]
  %done = icmp eq %struct.node* %node, null
  br i1 %done, label %exit, label %body

body:                                             ; preds = %loop
  %value_at = getelementptr inbounds %struct.node* %node, i64 0, i32 0
  %value = load i32* %value_at, align 4, !tbaa !0
  %more = add nsw i32 %value, %so_far
  %next_at = getelementptr inbounds %struct.node* %node, i64 0, i32 1
  %next = load %struct.node** %next_at, align 8
  br label %loop

exit:                                             ; preds = %loop
  %0 = atomicrmw add i32* @total, i32 %so_far singlethread monotonic
  %1 = tail call i32 (i8*, ...)* @printf(i8* getelementptr inbounds ([4 x i8]* @.format, i64 0, i64 0), i32 %so_far) nounwind
  ret i32 %so_far
}

declare i32 @printf(i8* nocapture, ...) nounwind
declare x86_mmx @llvm.x86.mmx.padd.b(x86_mmx, x86_mmx) nounwind readnone

!0 = metadata !{metadata !"int", metadata !1}
!1 = metadata !{metadata !"Simple C/C++ TBAA"}
