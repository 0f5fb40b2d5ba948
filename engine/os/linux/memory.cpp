#include "engine/os/memory.h"

#include <malloc.h>

namespace reprise {

void returnFreedMemory() {
    malloc_trim(0);
}

} // namespace reprise
