; SPDX-License-Identifier: MPL-2.0

; A test of the index becomes the end of a loop, and the rest of the threads take none.
; PASSES: alpaka-cut,function(mem2reg,simplifycfg,loop(loop-deletion),simplifycfg)

@data = external global [1024 x i32]

; CHECK-LABEL: define internal void @thread.width256
; CHECK-NOT: 256
; CHECK: store i32 1
; CHECK-NEXT: add nuw nsw i32
; CHECK-NEXT: icmp ult i32 {{.*}}, 24
; CHECK-NOT: 256
; CHECK: ret void
define void @thread(ptr %state) #0 {
  call void @alpakaLoopsBarrier()
  %rank = call i32 @alpakaLoopsRank()
  %isLow = icmp ult i32 %rank, 24
  br i1 %isLow, label %low, label %end
low:
  %address = getelementptr i32, ptr @data, i32 %rank
  store i32 1, ptr %address
  br label %end
end:
  ret void
}

declare i1 @block(ptr, i32, i32, ptr, i64)
declare i32 @alpakaLoopsRank() memory(none) nounwind willreturn
declare void @alpakaLoopsBarrier()

attributes #0 = { "alpaka-loops-block"="block" "alpaka-loops-lanes"="4" "alpaka-loops-name"="Kernel" }
