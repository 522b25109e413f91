#pragma once

#include "core/http/fault_script.h"
#include "core/lab/request_reader.h"

namespace redial {

struct ScriptedResponse {
    QByteArray head;
    QByteArray body;
    bool keepAlive = true;
};

/// The bytes that answer a request, which is the `number`th of the script, counted from 1.
ScriptedResponse scriptedResponse(const FaultStep &step, const ReceivedRequest &request, qint64 number);

} // namespace redial
