#pragma once

#include "recorder/capture/notebook.h"

class QKeyEvent;
class QKeySequence;

namespace reprise::probe {

/// What a person's keys mean in every toolkit.

bool isModifier(int key);
bool isText(const QKeyEvent& event);
QString spelt(const QKeySequence& keys);
QString spelt(const QKeyEvent& event);

/// A `press` step, with what has the focus as its target if that can be named well.
json::object pressIn(const QString& keys, const ElementPtr& focus);

struct Typing {
    /// It holds a value, and has the focus.
    ElementPtr control;
    bool multiLine = false;
    bool keepsTab = false;
    /// A list of completions is open.
    bool completing = false;
};

/// False if the key is not part of editing the value, and so is a step of its own.
bool pressInValue(Notebook& notebook, const Typing& typing, const QKeyEvent& event);

} // namespace reprise::probe
