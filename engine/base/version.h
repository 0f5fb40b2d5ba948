#pragma once

namespace reprise {

const char* version();

} // namespace reprise
