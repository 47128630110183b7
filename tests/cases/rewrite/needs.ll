; Each function needs another kind of thing from its module.
source_filename = "needs.c"
target triple = "x86_64-unknown-linux-gnu"
module asm "nop"

%inner = type { i8 }
%outer.7 = type { %inner, ptr }
%unused = type { i1 }

$shared = comdat any

@0 = private constant i8 0
@1 = private constant i8 1
@table = internal constant [2 x ptr] [ptr @leaf, ptr @1]
@targets = constant [1 x ptr] [ptr blockaddress(@jumps, %there)]
@counter = thread_local global i32 0

@other_leaf = alias i32 (i32), ptr @leaf
@other_counter = thread_local alias i32, ptr @counter
@picked = ifunc void (), ptr @pick

define internal noundef i32 @leaf(i32 signext %x) #0 section "hot" personality ptr @handler !note !1 {
  ret i32 %x
}

define linkonce_odr i32 @shared(ptr byval(%outer.7) align 8 %p) #1 comdat {
  %f = load ptr, ptr @table, !invariant.load !2
  %r = call i32 @leaf(i32 signext 1)
  ret i32 %r
}

define i32 @through_aliases() {
  %p = call ptr @llvm.threadlocal.address.p0(ptr @other_counter)
  call void @picked()
  %r = call i32 @other_leaf(i32 signext 2)
  ret i32 %r
}

define i32 @top() {
  %r = call i32 @shared(ptr byval(%outer.7) align 8 null)
  ret i32 %r
}

define ptr @reads_targets() {
  %target = load ptr, ptr @targets
  ret ptr %target
}

define void @jumps(ptr %to) {
  indirectbr ptr %to, [label %there]
there:
  ret void
}

define ptr @pick() {
  ret ptr null
}

declare i32 @handler(...)
declare ptr @llvm.threadlocal.address.p0(ptr)

attributes #0 = { nounwind }
attributes #1 = { noinline "key"="value" }

!llvm.module.flags = !{!0}
!llvm.ident = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{ptr @0}
!2 = !{}
!3 = !{!"by hand"}
