// The baseline of a call from the command line. It writes nothing, but loads the C++ library as any program
// does.
#include <iostream>

int main() {
    std::cout.flush();
}
