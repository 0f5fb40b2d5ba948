#pragma once

#include <QGenericPlugin>

namespace reprise::probe {

/// Starts the probe. Qt finds it as a file through plugin.cpp, or is given it by static_plugin.cpp.
class GenericPlugin : public QGenericPlugin {
public:
    /// The application owns the result and deletes it as it ends.
    QObject* create(const QString& key, const QString& specification) override;
};

} // namespace reprise::probe
