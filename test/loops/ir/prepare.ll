; SPDX-License-Identifier: MPL-2.0

; The first half inlines into the thread what holds a barrier, even against `noinline`. Loops are on there alone.
; PASSES: alpaka-prepare

@name = constant [23 x i8] c"f() [TKernel = Kernel]\00"

; CHECK-LABEL: define void @wait
; CHECK-NOT: alpakaLoops
; CHECK: call void @switchFibers
define void @wait() noinline {
  %on = call i1 @alpakaLoopsAreOn()
  br i1 %on, label %loops, label %fibers
loops:
  call void @alpakaLoopsBarrier()
  ret void
fibers:
  call void @switchFibers()
  ret void
}

define void @waiting(ptr %state) {
  call void @wait()
  ret void
}

define void @plain(ptr %state) {
  ret void
}

; CHECK-LABEL: define i1 @runWaiting
; CHECK-NEXT: call i1 @alpaka.block(ptr %state, i32 64, i32 1, ptr null, i64 0)
define i1 @runWaiting(ptr %state) {
  %ran = call i1 @alpakaLoopsRunBlock(ptr %state, i32 64, i32 1, ptr null, i64 0, ptr @waiting, i32 1, i32 0, ptr @name, ptr null)
  ret i1 %ran
}

; A kernel without a cut, whose threads have loops of their own, gains nothing.
; CHECK-LABEL: define i1 @runPlain
; CHECK-NEXT: ret i1 false
define i1 @runPlain(ptr %state) {
  %ran = call i1 @alpakaLoopsRunBlock(ptr %state, i32 64, i32 1, ptr null, i64 0, ptr @plain, i32 1, i32 0, ptr @name, ptr null)
  ret i1 %ran
}

; CHECK-LABEL: define void @waiting.1(ptr noalias readonly %state)
; CHECK-NOT: switchFibers
; CHECK: call void @alpakaLoopsBarrier
; CHECK-NOT: switchFibers
; CHECK: "alpaka-loops-name"="Kernel"

declare i1 @alpakaLoopsRunBlock(ptr, i32, i32, ptr, i64, ptr, i32, i32, ptr, ptr)
declare i1 @alpakaLoopsAreOn()
declare void @alpakaLoopsBarrier()
declare void @switchFibers()
