#pragma once

#include "cli/setup/project_files.h"
#include "formats/base/enum_names.h"
#include "formats/model/fields.h"

namespace reprise {

BOOST_DEFINE_ENUM_CLASS(CiService, Github, Gitlab)

/// The files with which this service runs the tests of the app that `command` starts.
std::vector<SetupFile> workflowFor(CiService service, const Strings& command);

} // namespace reprise
