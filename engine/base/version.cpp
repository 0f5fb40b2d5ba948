#include "engine/base/version.h"

namespace reprise {

const char* version() {
    return REPRISE_VERSION;
}

} // namespace reprise
