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
  %other = call i32 @alpakaLoopsShuffle32(i64 15, i32 %rank, i32 %source)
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
declare i32 @alpakaLoopsShuffle32(i64, i32, i32)

attributes #0 = { "alpaka-loops-block"="block" "alpaka-loops-lanes"="4" "alpaka-loops-name"="Kernel" }
