#pragma once

namespace reprise::probe {

/// What the app shows from another process, as it does a web page. It cannot be asked at the moment of a
/// look, so a job has it read just before.
class RemoteContent {
public:
    virtual ~RemoteContent() = default;
    /// Asks for a reading that is newer than this call, and than all input so far.
    virtual void askForReading() = 0;
    /// False once it has come, and also once it is overdue. The content then counts as unknown.
    virtual bool awaitsReading() = 0;
};

} // namespace reprise::probe
