#pragma once

namespace reprise {

/// Gives the system the memory that has been freed, which the allocator would otherwise keep.
void returnFreedMemory();

} // namespace reprise
