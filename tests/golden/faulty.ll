@"cafÃ©" = global i8 ?, novel "	ÿ" !DIFile(line: 0x)
"open