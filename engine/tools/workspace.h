#pragma once

#include "engine/os/files.h"
#include "formats/files/event.h"
#include "formats/files/project_file.h"
#include "formats/model/secret.h"

namespace reprise {

/// Where an app under Reprise keeps its files, and how that app was started.
struct Workspace {
    fs::path projectFolder;
    fs::path testsFolder;
    /// For the pictures, outlines and traces of failures.
    fs::path evidenceFolder;
    /// How the app was started, as a test's `app`.
    AppConfig app;
    /// Its `allow` and its timeouts hold for every run of a test, as they do under `reprise test`.
    ProjectConfig project;
    /// Says that no person can see the app, and why. Empty if one can.
    std::string unseen;

    fs::path usersFile() const { return projectFolder / usersFileName; }
    /// The first event of a recording that this process makes here.
    events::Started recordingStart(RecordingPurpose purpose) const;
    /// A new path in the evidence folder, to which each file of evidence adds its ending.
    fs::path newEvidenceStem(const std::string& name) const;
};

} // namespace reprise
