#pragma once

#include "engine/base/cancellation.h"

#include <cstdio>
#include <string>

namespace reprise {

bool isTerminal(std::FILE* stream);
/// In characters. 0 if it is not known.
std::size_t terminalWidth(std::FILE* stream);

enum class InputRead { Some, End, Cancelled };

/// Waits for standard input, and appends what has come to `bytes`.
InputRead readStandardInput(std::string& bytes, const Cancelled& cancelled);
/// Writes it to standard output at once, with a line break.
void writeOutputLine(const std::string& line);
/// Whether it is a pipe or a socket whose reader has gone.
bool isStandardOutputClosed();

} // namespace reprise
