; SPDX-License-Identifier: MPL-2.0

; Kernels that loops would get wrong.
; PASSES: alpaka-cut

@flag = external global i32

; The threads leave the first loop at different counts, so the second runs its barrier unequally often.
; CHECK: Counted runs on fibers, since it seems that only some threads of a block reach a barrier
define void @counted(ptr %state) #0 {
entry:
  %rank = call i32 @alpakaLoopsRank()
  br label %count
count:
  %n = phi i32 [ 0, %entry ], [ %more, %count ]
  %more = add i32 %n, 1
  %goesOn = icmp ult i32 %more, %rank
  br i1 %goesOn, label %count, label %wait
wait:
  %left = phi i32 [ %more, %count ], [ %fewer, %wait ]
  call void @alpakaLoopsBarrier()
  %fewer = sub i32 %left, 1
  %isDone = icmp eq i32 %fewer, 0
  br i1 %isDone, label %end, label %wait
end:
  call void @alpakaLoopsBarrier()
  ret void
}

; CHECK: Spinning runs on fibers, since a loop with an atomic, a fence or a volatile read may wait for another thread
define void @spinning(ptr %state) #1 {
  call void @alpakaLoopsBarrier()
  br label %spin
spin:
  %isSet = load i1, ptr @flag
  call void @alpakaLoopsPoll()
  br i1 %isSet, label %end, label %spin
end:
  ret void
}

; The lanes that skip the warp's operation have not returned, but wait at the barrier.
; CHECK: Split runs on fibers, since it seems that only some lanes of a warp reach a warp operation
define void @split(ptr %state) #2 {
  %rank = call i32 @alpakaLoopsRank()
  %isLow = icmp ult i32 %rank, 6
  br i1 %isLow, label %low, label %end
low:
  call void @alpakaLoopsWarpSync(i64 15)
  br label %end
end:
  call void @alpakaLoopsBarrier()
  ret void
}

; CHECK-COUNT-3: ret i1 false
declare i1 @block0(ptr, i32, i32, ptr, i64)
declare i1 @block1(ptr, i32, i32, ptr, i64)
declare i1 @block2(ptr, i32, i32, ptr, i64)
declare i32 @alpakaLoopsRank() memory(none) nounwind willreturn
declare void @alpakaLoopsBarrier()
declare void @alpakaLoopsPoll()
declare void @alpakaLoopsWarpSync(i64)

attributes #0 = { "alpaka-loops-block"="block0" "alpaka-loops-lanes"="4" "alpaka-loops-name"="Counted" }
attributes #1 = { "alpaka-loops-block"="block1" "alpaka-loops-lanes"="4" "alpaka-loops-name"="Spinning" }
attributes #2 = { "alpaka-loops-block"="block2" "alpaka-loops-lanes"="4" "alpaka-loops-name"="Split" }
