#pragma once

#include <QStringList>

namespace redial {

// A host is a name in lower case, or an address with no brackets. Nothing is looked up.

bool isThisMachine(const QString &host);
/// A pattern is `*`, an address, a subnet, or a name, which also covers those below it.
bool isAmongHosts(const QString &host, const QStringList &patterns);

} // namespace redial
