; SPDX-License-Identifier: MPL-2.0

; In warps of four lanes, only the first shuffles. Its pattern is known, and so it permutes a vector.
; PASSES: alpaka-cut

@data = external global [1024 x i32]

; CHECK-NOT: remark
; CHECK-LABEL: define internal void @thread.width256
; CHECK: shufflevector <4 x i32> {{.*}}, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
define void @thread(ptr %state) #0 {
  %rank = call i32 @alpakaLoopsRank()
  %isFirstWarp = icmp ult i32 %rank, 4
  br i1 %isFirstWarp, label %shuffle, label %end
shuffle:
  %lane = call i32 @alpakaLoopsLane()
  %source = xor i32 %lane, 1
  %word = zext i32 %rank to i64
  %moved = call i64 @alpakaLoopsShuffle(i64 15, i64 %word, i32 %source)
  %other = trunc i64 %moved to i32
  %address = getelementptr i32, ptr @data, i32 %rank
  store i32 %other, ptr %address
  br label %end
end:
  ret void
}

declare i1 @block(ptr, i32, i32, ptr, i64)
declare i32 @alpakaLoopsRank() memory(none) nounwind willreturn
declare void @alpakaLoopsBarrier()
declare i32 @alpakaLoopsLane() memory(none) nounwind willreturn
declare i64 @alpakaLoopsShuffle(i64, i64, i32)

attributes #0 = { "alpaka-loops-block"="block" "alpaka-loops-lanes"="4" "alpaka-loops-name"="Kernel" }
