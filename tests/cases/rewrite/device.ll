; ModuleID = 'device.ll'
; Names that PTX does not take, a constant that assembly names, and a constructor.
target triple = "nvptx64-nvidia-cuda"

$start.1 = comdat any

@count.1 = internal global i32 0
@count-1 = internal global i32 0
@table = internal constant i32 1
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start.1, ptr null }]

define internal void @start.1() comdat {
  store i32 1, ptr @count.1
  ret void
}

define i32 @reader() {
  call void asm "prefetch.global.L1 [table];", ""()
  %count = load i32, ptr @count.1
  store i32 %count, ptr @count-1
  ret i32 %count
}
