; SPDX-License-Identifier: MPL-2.0

; Of three values that cross a barrier in a loop, only one takes an array.
; PASSES: alpaka-cut

@data = external global [1024 x i32]

; CHECK-LABEL: define internal void @thread.width256
; CHECK-NOT: %address{{.*}} = alloca
; CHECK-DAG: %sum{{.*}} = alloca [1040 x i32]
; CHECK-DAG: %step{{.*}} = alloca i32
; CHECK-NOT: %address{{.*}} = alloca
; CHECK-NOT: call {{.*}} @alpakaLoops
; CHECK: icmp ult i32 {{.*}}, 256
; CHECK-NOT: call {{.*}} @alpakaLoops
; CHECK-LABEL: define internal void @thread.width0
; CHECK: llvm.loop.parallel_accesses
define void @thread(ptr %state) #0 {
entry:
  %rank = call i32 @alpakaLoopsRank()
  %address = getelementptr i32, ptr @data, i32 %rank
  br label %loop
loop:
  %step = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  call void @alpakaLoopsBarrier()
  %value = load i32, ptr %address
  %more = add i32 %sum, %value
  %next = add i32 %step, 1
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %end
end:
  store i32 %more, ptr %address
  ret void
}

declare i1 @block(ptr, i32, i32, ptr, i64)
declare i32 @alpakaLoopsRank() memory(none) nounwind willreturn
declare void @alpakaLoopsBarrier()

attributes #0 = { "alpaka-loops-block"="block" "alpaka-loops-lanes"="4" "alpaka-loops-name"="Kernel" }
