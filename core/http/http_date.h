#pragma once

#include <QByteArray>
#include <QDateTime>

#include <optional>

namespace redial {

/// The three forms of RFC 9110, and seconds since 1970 as rate-limit headers have them.
enum class DateForm { Imf, Rfc850, Asctime, Epoch };

QByteArray httpDate(const QDateTime &time, DateForm form = DateForm::Imf);

/// Reads any of the three forms. `now` gives a two-digit year its century.
std::optional<QDateTime> parseHttpDate(const QByteArray &text, const QDateTime &now);

} // namespace redial
