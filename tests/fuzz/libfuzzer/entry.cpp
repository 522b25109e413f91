#include "tests/fuzz/targets.h"

#include <QLoggingCategory>

/// REDIAL_FUZZ names the target.
extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size)
{
    using namespace redial;
    static const fuzz::Target target = [] {
        QLoggingCategory::setFilterRules("*.warning=false");
        const auto found = std::ranges::find(fuzz::targets(), qEnvironmentVariable("REDIAL_FUZZ"),
                                             &Named<fuzz::Target>::name);
        if (found == fuzz::targets().end())
            qFatal("REDIAL_FUZZ must be one of %s", qPrintable(namesOf(fuzz::targets()).join(u", ")));
        return found->value;
    }();
    if (const char *broken = target(QByteArray(data, static_cast<qsizetype>(size))))
        qFatal("Broken promise: %s", broken);
    return 0;
}
