# SPDX-License-Identifier: MPL-2.0

# As one writes it for nvcc.

NVCC ?= nvcc
FLAGS = -O2 -g -std=c++11 -m64 -arch=sm_70 -gencode arch=compute_80,code=sm_80 -lineinfo -Xptxas -v --use_fast_math \
	-Xcompiler -Wall,-fPIC -I/usr/local/cuda/include -DFACTOR=3 '-DTEXT="a; b"'

app: main.cpp scale.o shift.o answer.c
	$(NVCC) $(FLAGS) -link $^ -o $@ -objtemp -lto -L/usr/local/cuda/lib64 -lcudart -lm

scale.o: scale.cu
	$(NVCC) $(FLAGS) -MMD -c $<

shift.o: shift.hip
	$(NVCC) $(FLAGS) --offload-arch=gfx90a -c $< -o $@
