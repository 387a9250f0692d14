; SPDX-License-Identifier: MPL-2.0

; Behind a return that only some threads take, the loops skip those. Nothing carries a local variable that dies
; before the barrier.
; PASSES: alpaka-cut

; CHECK-LABEL: define internal void @thread.width256
; CHECK: %own = alloca i32
; CHECK: call void @llvm.memset{{.*}} %live, i8 1
; CHECK-DAG: store i8 0
; CHECK-DAG: load i8
define void @thread(ptr %state) #0 {
  %own = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %own)
  %goesOn = call i1 @decide(ptr %own)
  call void @llvm.lifetime.end.p0(i64 4, ptr %own)
  br i1 %goesOn, label %wait, label %end
wait:
  call void @alpakaLoopsBarrier()
  br label %end
end:
  ret void
}

declare i1 @decide(ptr)
declare i1 @block(ptr, i32, i32, ptr, i64)
declare i32 @alpakaLoopsRank() memory(none) nounwind willreturn
declare void @alpakaLoopsBarrier()

attributes #0 = { "alpaka-loops-block"="block" "alpaka-loops-lanes"="4" "alpaka-loops-name"="Kernel" }
