package dynaloop.tests;

import static dynaloop.tests.Orders.assertContains;
import static dynaloop.tests.Orders.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dynaloop.Database;
import dynaloop.Dynaloop;
import dynaloop.FaultRule;
import dynaloop.Faults;
import dynaloop.Race;
import dynaloop.RunningTest;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

class RaceTest {
  @RegisterExtension static final Dynaloop DYNALOOP = Dynaloop.load(Orders.FILES);

  private static final DynamoDbClient CLIENT = RunningTest.client();

  private static Race.Work claim(String who) {
    return fork -> {
      if (!CLIENT.getItem(r -> r.tableName("orders").key(Orders.key("claim"))).hasItem()) {
        CLIENT.putItem(Orders.order("claim"));
        CLIENT.putItem(Orders.order(who));
      }
    };
  }

  @Test
  void aStaticClientsRaceThrowsWhatTheCheckThrewWithItsOrder(Database db) {
    Race race =
        new Race()
            .function("ann", claim("ann"))
            .function("bob", claim("bob"))
            .check(fork -> assertFalse(Orders.ids(CLIENT).containsAll(Set.of("ann", "bob"))));
    AssertionError error = assertThrows(AssertionError.class, () -> db.interleave(race));
    assertContains("2  bob       GetItem orders", error.getSuppressed()[0].getMessage());
    assertEquals(Set.of("seeded"), Orders.ids(CLIENT));
  }

  @Test
  void anAsyncClientsRetryIsARequestOfItsOwn(Database db) {
    db.setFaults(new Faults().rules(new FaultRule().error("InternalServerError").times(1)));
    Race.Work put = fork -> fork.asyncClient().putItem(Orders.order("a")).join();
    Race race = new Race().function("a", put).function("b", put);
    assertEquals(new Race.Result(4, true), db.interleave(race));
    assertEquals(new Race.Result(1, false), db.interleave(race.maxRuns(1)));
  }

  @Test
  void activateIsRefusedDuringARace(Database db) {
    Race race = new Race().function("activates", Database::activate);
    assertFails("activate cannot be used while interleave runs", () -> db.interleave(race));
  }

  @Test
  void aHangAndADifferentReplayGetClearErrors(Database db) {
    Race stuck = new Race().function("stuck", fork -> new CountDownLatch(1).await());
    assertFails("stuck hangs", () -> db.interleave(stuck.timeout(Duration.ofMillis(20))));

    AtomicInteger calls = new AtomicInteger();
    Race.Work put = fork -> CLIENT.putItem(Orders.order("claim"));
    Race.Work moody = fork -> (calls.getAndIncrement() == 0 ? put : claim("bob")).run(fork);
    Race race = new Race().function("put", put).function("moody", moody);
    assertFails("moody behaved differently", () -> db.interleave(race));
  }
}
