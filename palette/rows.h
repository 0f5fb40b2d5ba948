#pragma once

#include "formats/json.h"

#include <QListWidget>

namespace reprise::palette {

struct Row {
    enum Kind { Step, Check, Heading };
    enum Mark { None, Passed, Failed, Current };

    Kind kind = Step;
    QString number;
    QString sentence;
    /// Smaller, under the sentence: why it failed, or a warning.
    QString remark;
    /// At the right: who made it.
    QString author;
    Mark mark = None;
    bool grouped = false;
    /// What the row stands for.
    json::object data;

    bool operator==(const Row&) const = default;
};

/// A list of sentences that wrap. A row stays selected only while it says the same.
class Rows : public QListWidget {
public:
    /// A list that can be empty grows at its end, and scrolls there.
    Rows(const QString& name, QString whenEmpty);

    void present(std::vector<Row> rows);
    /// In order.
    std::vector<Row> chosen() const;
    /// Selects the step with this number once it is listed.
    void follow(const QString& number) { followed_ = number; }
    const Row& rowAt(int index) const { return rows_.at(static_cast<std::size_t>(index)); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Row> rows_;
    QString whenEmpty_;
    QString followed_;
};

} // namespace reprise::palette
