#pragma once

#include "palette/parts/controls.h"
#include "palette/parts/remote.h"

namespace reprise::palette {

/// Under the steps: offers a repair when a replay has lost a target, and then what was found, to accept.
class RepairStrip : public QWidget {
public:
    explicit RepairStrip(Remote& remote);
    void refresh();

private:
    Remote& remote_;
    QLabel* text_;
    QPushButton* repair_;
    QPushButton* accept_;
    QPushButton* acceptUnsure_;
};

} // namespace reprise::palette
