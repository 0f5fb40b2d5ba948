#pragma once

#include "palette/parts/controls.h"
#include "palette/parts/remote.h"

#include <map>

namespace reprise::palette {

/// Above the steps: starts and steers a replay, and sets its speed.
class ReplayRow : public QWidget {
public:
    explicit ReplayRow(Remote& remote);
    /// `selected` is the position of the step that a replay could start from.
    void refresh(std::optional<std::size_t> selected);

private:
    void addSpeedSwitch(QBoxLayout* row);

    Remote& remote_;
    std::optional<std::size_t> selected_;
    QPushButton *replay_, *fromHere_, *pause_, *next_, *stop_;
    std::map<ReplaySpeed, QPushButton*> speeds_;
};

} // namespace reprise::palette
