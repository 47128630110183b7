; What trips up a reader that goes by lines, by keywords alone or by sets of names.
source_filename = "define void @in_string() {"
module asm "ret"

%pair = type { i32, %inner }
%inner = type <{ i8, [2 x %0] }>
%0 = type { i16 }
%hidden = type opaque

$group = comdat any

@table = internal constant [2 x i64] [i64 add (i64 ptrtoint (ptr @table to i64), i64 8), i64 0]
@0 = private thread_local(initialexec) global %pair zeroinitializer, comdat($group)
@"0" = external global %hidden
@maybe = extern_weak global i8
@targets = global ptr blockaddress(@jump, %pair)
@other = weak alias i32 (i32), ptr @count
@chosen = ifunc void (), ptr @choose

declare !note !0 i32 @personality(...)
declare void @take(ptr byval(%pair) align 8, float nofpclass(nan sub))
declare void @llvm.pseudoprobe(i64, i64, i32, i64)

define linkonce_odr { i32, ptr } @"braces\20everywhere"() prefix { i32 } { i32 1 } personality ptr @personality {
  %pair = invoke i32 @count(i32 1) to label %fine unwind label %pad
fine:
  ret { i32, ptr } { i32 0, ptr getelementptr inbounds nuw (i8, ptr @table, i64 1) }
pad:
  %inner = landingpad { ptr, i32 } cleanup catch ptr @table
  resume { ptr, i32 } %inner
}

define i32 @count(i32) memory(argmem: read, inaccessiblemem: write) {
  add i32 %0, %0
  sub nuw nsw i32 %2, trunc (i64 ptrtoint (ptr @table to i64) to i32)
  atomicrmw volatile add ptr @table, i32 1 seq_cst
  cmpxchg weak ptr @table, i32 0, i32 1 monotonic monotonic
  call void @take(ptr byval(%pair) align 8 @0, float nofpclass(sub) 0.0)
  call void dso_local_equivalent @chosen()
  call void @llvm.pseudoprobe(i64 1, i64 1, i32 0, i64 -1)
  br label %line
line:
  ret i32 %3
}

define void @jump(ptr %inner, %pair %0) {
  indirectbr ptr %inner, [label %pair]
pair:
  %2 = phi %pair [ %0, %1 ], [ { i32 0, %inner zeroinitializer }, %pair ]
  %x = load %0, ptr %inner
  tail call void %inner(ptr noundef @jump) [ "bundle"(%pair %2) ]
  br label %pair
}

define internal ptr @choose() { ret ptr null } ; define void @in_comment() {

!0 = !{ptr @count}
