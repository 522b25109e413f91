#pragma once

#include <QTest>

#include <functional>
#include <memory>

namespace redial::test {

/// Many test classes share one program, which keeps linking short. `redial-core-tests PolicyTextTest`
/// runs one class, with Qt Test's usual options after its name; with no name, all run. `--classes` lists
/// them.
bool registerTest(const QMetaObject &type, std::function<std::unique_ptr<QObject>()> create);
/// So that a proxy of the machine's own reaches no test, nor any program that a test starts.
void forgetProxyVariables();
int runTests(const QStringList &arguments);

} // namespace redial::test

/// CTest finds a test for each use of this.
#define REDIAL_TEST(Class)                                                                                   \
    const bool Class##IsRegistered =                                                                         \
        redial::test::registerTest(Class::staticMetaObject, [] { return std::make_unique<Class>(); });
