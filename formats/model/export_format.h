#pragma once

namespace reprise {

/// What a recording can be written as.
enum class ExportFormat { Json, Cpp, Python };

} // namespace reprise
