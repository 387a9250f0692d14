; SPDX-License-Identifier: MPL-2.0

; Thread t moves element t ^ 6 to t ^ 1, and reads t + 1, whose lanes may lie in two runs.
; PASSES: alpaka-butterflies,dce

; CHECK: [[FIRST:%.*]] = extractelement <4 x i64> %t, i64 0
; CHECK: [[START:%.*]] = xor i64 [[FIRST]], 4
; CHECK: [[RUN:%.*]] = getelementptr float, ptr %keys, i64 [[START]]
; CHECK: [[MASK:%.*]] = shufflevector <4 x i1> %mask, {{.*}} <i32 2, i32 3, i32 0, i32 1>
; CHECK: [[LOADED:%.*]] = call <4 x float> @llvm.masked.load{{.*}}[[RUN]], {{.*}}[[MASK]]
; CHECK: [[KEYS:%.*]] = shufflevector <4 x float> [[LOADED]], {{.*}} <i32 2, i32 3, i32 0, i32 1>
; CHECK: shufflevector <4 x float> [[KEYS]], {{.*}} <i32 1, i32 0, i32 3, i32 2>
; CHECK: call void @llvm.masked.store
; CHECK: %others = call <4 x float> @llvm.masked.gather
; CHECK: [[LAST:%.*]] = getelementptr float, ptr %keys, i64 8
; CHECK: shufflevector <4 x float> %others, {{.*}} <i32 3, i32 2, i32 1, i32 0>
; CHECK: call void @llvm.masked.store{{.*}}[[LAST]]
define <4 x float> @version(ptr %keys, <4 x i1> %mask, i1 %again) "alpaka-loops-version" {
entry:
  br label %threads

threads:
  %t = phi <4 x i64> [ <i64 0, i64 1, i64 2, i64 3>, %entry ], [ %next, %threads ]
  %from = xor <4 x i64> %t, <i64 6, i64 6, i64 6, i64 6>
  %sources = getelementptr float, ptr %keys, <4 x i64> %from
  %moved = call <4 x float> @llvm.masked.gather.v4f32.v4p0(<4 x ptr> %sources, i32 4, <4 x i1> %mask, <4 x float> poison)
  %to = xor <4 x i64> %t, <i64 1, i64 1, i64 1, i64 1>
  %targets = getelementptr float, ptr %keys, <4 x i64> %to
  call void @llvm.masked.scatter.v4f32.v4p0(<4 x float> %moved, <4 x ptr> %targets, i32 4, <4 x i1> %mask)
  %right = add <4 x i64> %t, <i64 1, i64 1, i64 1, i64 1>
  %neighbours = getelementptr float, ptr %keys, <4 x i64> %right
  %others = call <4 x float> @llvm.masked.gather.v4f32.v4p0(<4 x ptr> %neighbours, i32 4, <4 x i1> %mask, <4 x float> poison)
  %next = add <4 x i64> %t, <i64 4, i64 4, i64 4, i64 4>
  br i1 %again, label %threads, label %end

end:
  %unrolled = getelementptr float, ptr %keys, <4 x i64> <i64 11, i64 10, i64 9, i64 8>
  call void @llvm.masked.scatter.v4f32.v4p0(<4 x float> %others, <4 x ptr> %unrolled, i32 4, <4 x i1> %mask)
  ret <4 x float> %others
}

declare <4 x float> @llvm.masked.gather.v4f32.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x float>)
declare void @llvm.masked.scatter.v4f32.v4p0(<4 x float>, <4 x ptr>, i32, <4 x i1>)
