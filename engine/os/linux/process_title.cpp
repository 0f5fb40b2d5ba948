#include "engine/os/linux/process_title.h"

#include "engine/os/linux/process_table.h"

#include <sys/prctl.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace reprise {

ProcessTitle::ProcessTitle(const char* title) : title_(title) {
    const auto name = reinterpret_cast<std::uintptr_t>(program_invocation_name);
    if (const auto self = ownProcessEntry();
        self && self->argumentsBegin <= name && name < self->argumentsEnd)
        commandLineBytes_ = self->argumentsEnd - name;
}

void ProcessTitle::apply() const {
    prctl(PR_SET_NAME, title_);
    if (commandLineBytes_ == 0)
        return;
    std::fill_n(program_invocation_name, commandLineBytes_, '\0');
    std::copy_n(title_, std::min(std::strlen(title_), commandLineBytes_ - 1), program_invocation_name);
}

} // namespace reprise
