.class public OldCounter
.super java/lang/Object
.field private static final count I
.field private static final step I

.method static <clinit>()V
  .limit stack 1
  iconst_3
  putstatic OldCounter/step I
  return
.end method

.method public static peek()I
  .limit stack 1
  getstatic OldCounter/count I
  ireturn
.end method

.method public static next()I
  .limit stack 2
  getstatic OldCounter/count I
  getstatic OldCounter/step I
  iadd
  dup
  putstatic OldCounter/count I
  ireturn
.end method
