#include "core/peers/hosts.h"

#include <QHostAddress>

#include <algorithm>

namespace redial {
namespace {

bool patternCoversAddress(QString entry, const QHostAddress &address)
{
    entry.remove(u'[').remove(u']');
    return entry.contains(u'/') ? address.isInSubnet(QHostAddress::parseSubnet(entry))
                                : address == QHostAddress(entry);
}

bool patternCoversName(QStringView entry, QStringView name)
{
    entry = entry.sliced(entry.startsWith(u'.') ? 1 : 0);
    entry.chop(entry.endsWith(u'.') ? 1 : 0);
    name.chop(name.endsWith(u'.') ? 1 : 0);
    return name == entry || (name.endsWith(entry) && name.chopped(entry.size()).endsWith(u'.'));
}

} // namespace

bool isThisMachine(const QString &host)
{
    const QHostAddress address(host);
    return host == u"localhost" || host.endsWith(u".localhost") || address.isLoopback()
           || address == QHostAddress::AnyIPv4 || address == QHostAddress::AnyIPv6;
}

bool isAmongHosts(const QString &host, const QStringList &patterns)
{
    const QHostAddress address(host);
    return std::ranges::any_of(patterns, [&](const QString &entry) {
        return entry == u"*"
               || (address.isNull() ? patternCoversName(entry, host) : patternCoversAddress(entry, address));
    });
}

} // namespace redial
