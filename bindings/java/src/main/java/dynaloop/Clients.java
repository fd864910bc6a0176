package dynaloop;

import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.client.builder.SdkAsyncClientBuilder;
import software.amazon.awssdk.core.client.builder.SdkSyncClientBuilder;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsAsyncClient;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;
import software.amazon.awssdk.utils.IoUtils;

/** Makes one database's SDK clients, and keeps them until it closes. */
final class Clients {
  /** The name can never resolve, so a request that somehow left the process would go nowhere. */
  static final URI NO_SOCKET = URI.create("http://dynaloop.invalid");

  static final Function<Database, DynamoDbClient> SYNC = db -> db.clientPool().lend(db);
  static final Function<Database, DynamoDbAsyncClient> ASYNC =
      db -> db.configure(DynamoDbAsyncClient.builder()).build();
  static final Function<Database, DynamoDbStreamsClient> STREAMS =
      db -> db.configure(DynamoDbStreamsClient.builder()).build();
  static final Function<Database, DynamoDbStreamsAsyncClient> STREAMS_ASYNC =
      db -> db.configure(DynamoDbStreamsAsyncClient.builder()).build();

  private final Database database;
  private final Map<Function<Database, ?>, Object> kept = new IdentityHashMap<>();
  private final List<Runnable> endings = new ArrayList<>();

  Clients(Database database) {
    this.database = database;
  }

  <B extends AwsClientBuilder<B, ?>> B configure(B builder, String region) {
    // The SDK refuses to be given both a transport and a builder of one.
    if (builder instanceof SdkSyncClientBuilder<?, ?> sync) {
      sync.httpClientBuilder((SdkHttpClient.Builder<?>) null);
      sync.httpClient(new SyncTransport(database::call));
    }
    if (builder instanceof SdkAsyncClientBuilder<?, ?> async) {
      async.httpClientBuilder((SdkAsyncHttpClient.Builder<?>) null);
      async.httpClient(new AsyncTransport(database::call));
    }
    ProfileFile noProfiles =
        ProfileFile.builder()
            .type(ProfileFile.Type.CONFIGURATION)
            .content(InputStream.nullInputStream())
            .build();
    return builder
        .overrideConfiguration(
            builder.overrideConfiguration().toBuilder().defaultProfileFile(noProfiles).build())
        .endpointOverride(NO_SOCKET)
        .region(Region.of(region))
        .credentialsProvider(
            StaticCredentialsProvider.create(AwsBasicCredentials.create("dynaloop", "dynaloop")))
        // The environment could turn these on. The mode "auto" asks EC2's metadata service, and the
        // other two refuse any endpoint but AWS's.
        .defaultsMode(DefaultsMode.LEGACY)
        .fipsEnabled(false)
        .dualstackEnabled(false);
  }

  @SuppressWarnings("unchecked") // Each value is what its key returned.
  synchronized <T> T keep(Function<Database, T> make) {
    // Not computeIfAbsent: one client may be made from another.
    if (!kept.containsKey(make)) {
      kept.put(make, make.apply(database));
    }
    return (T) kept.get(make);
  }

  synchronized void whenClosed(Runnable ending) {
    endings.add(ending);
  }

  synchronized void close() {
    kept.values().forEach(client -> IoUtils.closeIfCloseable(client, null));
    kept.clear();
    endings.forEach(Runnable::run);
    endings.clear();
  }
}
