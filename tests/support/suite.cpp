#include "tests/support/suite.h"

#include "core/base/text.h"

#include <map>
#include <print>
#include <ranges>

namespace redial::test {
namespace {

using Registry = std::map<QString, std::function<std::unique_ptr<QObject>()>>;

Registry &registry()
{
    static Registry tests;
    return tests;
}

} // namespace

bool registerTest(const QMetaObject &type, std::function<std::unique_ptr<QObject>()> create)
{
    return registry()
        .emplace(QString::fromLatin1(type.className()).section("::", -1), std::move(create))
        .second;
}

void forgetProxyVariables()
{
    for (const QByteArray &name : {"http_proxy"_ba, "https_proxy"_ba, "all_proxy"_ba, "no_proxy"_ba}) {
        qunsetenv(name.constData());
        qunsetenv(name.toUpper().constData());
    }
}

int runTests(const QStringList &arguments)
{
    if (arguments.value(1) == "--classes") {
        for (const QString &name : std::views::keys(registry()))
            std::println("{}", name.toStdString());
        return 0;
    }

    forgetProxyVariables();
    if (const auto named = registry().find(arguments.value(1)); named != registry().end())
        return QTest::qExec(named->second().get(), QStringList{arguments.first()} + arguments.mid(2));

    int failures = 0;
    for (const auto &[name, create] : registry())
        failures += QTest::qExec(create().get(), arguments);
    return std::min(failures, 1);
}

} // namespace redial::test
