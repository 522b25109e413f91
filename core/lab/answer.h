#pragma once

#include "core/lab/request_reader.h"

namespace redial {

/// A response that the lab is to give.
struct Answer {
    int status = 200;
    Headers headers;
    QByteArray body;

    /// A body for the lab's own refusals.
    static Answer because(int status, const QString &reason);
};

/// The body of a step that has none of its own. `number` is the request's place in its script, from 1.
QByteArray describeExchange(int status, const ReceivedRequest &request, qint64 number);
QByteArray echoOf(const ReceivedRequest &request);

/// Adds the headers that describe its body, where the script has not set them.
void completeHeaders(Answer &answer);
/// The status line and the headers, with the empty line after them.
QByteArray headOf(const Answer &answer);

} // namespace redial
