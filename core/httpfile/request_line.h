#pragma once

#include <QStringList>

namespace redial {

/// `METHOD URL HTTP/1.1`, as written.
struct RequestLine {
    QString method;
    QString url;
    /// With the white space before it.
    QString version;
    bool hasMethod = true;

    /// From the line, and those that continue its URL.
    static RequestLine read(const QList<QStringView> &lines);
    /// One line that reads back as this method and URL, whatever they hold.
    QString text() const;
    /// The same, but broken at each parameter if the `old` lines were broken.
    QStringList linesLike(const QList<QStringView> &old) const;
};

/// Whether a line is a request line wherever it stands: a known method, then something much like a URL.
bool isClearlyRequestLine(QStringView line);
bool isBareUrl(QStringView line);
bool continuesUrl(QStringView line, QStringView above);

} // namespace redial
