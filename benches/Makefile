# The C++ peers as one shared library, and the host programs, all in OUT. CONDA is the prefix that
# holds CGAL, Embree and Eigen.

STRICT = -Wall -Wextra -Werror
PEERS = -std=c++17 -O3 -march=native -fno-math-errno -fPIC -fno-semantic-interposition \
  -DNDEBUG -DCGAL_DISABLE_GMP -isystem $(CONDA)/include -isystem $(CONDA)/include/eigen3
HEWN = -O2 -I../include -L$(OUT)/../release -Wl,-rpath,$(OUT)/../release -l:libhewn.so -lm

all: $(OUT)/libpeers.so $(OUT)/calls $(OUT)/haptics

$(OUT)/libpeers.so: $(patsubst peers/%.cpp,$(OUT)/%.o,$(wildcard peers/*.cpp))
	$(CXX) -shared -o $@ $^ -lvoro++ $(CONDA)/lib/libembree4.so $(CONDA)/lib/libstdc++.so.6 \
	  -Wl,-rpath,$(CONDA)/lib

$(OUT)/%.o: peers/%.cpp
	$(CXX) $(STRICT) $(PEERS) -c -o $@ $<

$(OUT)/calls: hosts/calls.cpp ../include/hewn.h ../include/hewn.hpp
	$(CXX) $(STRICT) -std=c++17 -o $@ $< $(HEWN)

$(OUT)/haptics: ../c_examples/haptics.c ../include/hewn.h
	$(CC) $(STRICT) -o $@ $< $(HEWN)
