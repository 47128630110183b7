; Thumb-1 loads these addresses from the constant pool, where LLVM prints whole functions.
declare i64 @llvm.arm.smlald(i32, i32, i64)
declare void @outside()
define <2 x i32> @inside(<2 x i32> %x) nounwind {
  ret <2 x i32> %x
}
define i64 @both(i64 %c) {
  %r = call i64 @llvm.arm.smlald(i32 ptrtoint (ptr @inside to i32), i32 ptrtoint (ptr @outside to i32), i64 %c)
  ret i64 %r
}
