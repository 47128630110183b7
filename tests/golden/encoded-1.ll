define i32 @.self(%struct.node* nocapture %0) nounwind uwtable ssp address_safety {
  br label %2
2:
  %3 = phi %struct.node* [%0, %1], [%4, %5]
  %6 = phi i32 [0, %1], [%7, %5]
  %8 = icmp eq %struct.node* %3, null
  br i1 %8, label %9, label %5
5:
  %10 = getelementptr inbounds %struct.node* %3, i64 0, i32 0
  %11 = load i32* %10, align 4
  %7 = add nsw i32 %11, %6
  %12 = getelementptr inbounds %struct.node* %3, i64 0, i32 1
  %4 = load %struct.node** %12, align 8
  br label %2
9:
  %13 = atomicrmw add i32* @total, i32 %6 singlethread monotonic
  %14 = tail call i32 (i8*, ...)* @printf(i8* getelementptr inbounds ([4 x i8]* @.format, i64 0, i64 0), i32 %6) nounwind
  ret i32 %6
}
define linkonce_odr { i32, ptr } @.self() prefix { i32 } { i32 1 } personality ptr @personality {
  %1 = invoke i32 @count(i32 1) to label %2 unwind label %3
2:
  ret { i32, ptr } { i32 0, ptr getelementptr inbounds nuw (i8, ptr @table, i64 1) }
3:
  %4 = landingpad { ptr, i32 } cleanup catch ptr @table
  resume { ptr, i32 } %4
}
define i32 @.self(i32 %0) memory(argmem: read, inaccessiblemem: write) {
  %2 = add i32 %0, %0
  %3 = sub nuw nsw i32 %2, trunc (i64 ptrtoint (ptr @table to i64) to i32)
  %4 = atomicrmw volatile add ptr @table, i32 1 seq_cst
  %5 = cmpxchg weak ptr @table, i32 0, i32 1 monotonic monotonic
  call void @take(ptr byval(%pair) align 8 @0, float nofpclass(sub) 0.0)
  call void dso_local_equivalent @chosen()
  call void @llvm.pseudoprobe(i64 1, i64 1, i32 0, i64 -1)
  br label %6
6:
  ret i32 %3
}
define void @.self(ptr %0, %pair %1) {
  indirectbr ptr %0, [label %3]
3:
  %4 = phi %pair [%1, %2], [{ i32 0, %inner zeroinitializer }, %3]
  %5 = load %0, ptr %0
  tail call void %0(ptr noundef @.self) ["bundle"(%pair %4)]
  br label %3
}
define internal ptr @.self() { ret ptr null }
