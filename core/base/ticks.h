#pragma once

#include <QList>
#include <QString>

namespace redial {

/// A labelled place on an axis.
struct Tick {
    double value;
    QString label;

    bool operator==(const Tick &) const = default;
};

/// At most about `most` round times between two, in seconds, labelled exactly and with their unit.
QList<Tick> timeTicks(double from, double to, double most);
/// The same for attempt numbers, from `first` to `last`: "#1", "#2".
QList<Tick> numberTicks(qint64 first, qint64 last, double most);

} // namespace redial
