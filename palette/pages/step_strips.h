#pragma once

#include "palette/parts/controls.h"
#include "palette/parts/remote.h"

namespace reprise::palette {

/// Under the steps: offers to have a check that has failed expect what the app shows.
class AcceptStrip : public QWidget {
public:
    explicit AcceptStrip(Remote& remote);
    void refresh();

private:
    Remote& remote_;
    QLabel* text_;
    StepPlace failed_;
};

/// Tells how many steps "Redo here" drops, and asks before it does.
class RedoQuestion : public QWidget {
public:
    explicit RedoQuestion(Remote& remote);
    void ask(std::size_t from);
    /// Withdraws the question once its count may be wrong.
    void refresh();

private:
    Remote& remote_;
    QLabel* text_;
    QPushButton* drop_;
    command::Redo redo_;
};

} // namespace reprise::palette
