#include "recorder/runtime/barrier.h"

#include "recorder/runtime/failure.h"

#include <cstdio>

namespace reprise::probe {

void reportException(const char* entry) noexcept {
    // qWarning would call the app's message handler, which may throw or abort.
    const auto print = [entry](const char* what) {
        std::fprintf(stderr, "reprise: internal error in %s: %s\n", entry, what);
    };
    try {
        throw;
    } catch (const Failure&) {
        return;
    } catch (const std::exception& error) {
        print(error.what());
    } catch (...) {
        print("an exception of an unknown type");
    }
}

} // namespace reprise::probe
