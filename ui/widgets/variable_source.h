#pragma once

#include <QObject>

namespace redial::ui {

/// Tells fields and editors what `{{names}}` mean where they stand.
class VariableSource : public QObject
{
    Q_OBJECT

public:
    struct Meaning {
        bool isDefined = false;
        /// Plain text for a tooltip: the value, masked if it is secret, and where it comes from.
        QString tip;
    };

    using QObject::QObject;

    virtual QStringList names() const = 0;
    /// `name` is what stands between the braces, trimmed.
    virtual Meaning meaningOf(const QString &name) const = 0;

signals:
    void changed();
};

} // namespace redial::ui
