# The tables of tests/cases/tables.setup, so that the cases' requests find items in them.
- TableName: hash
  BillingMode: PAY_PER_REQUEST
  KeySchema: [&pk { AttributeName: pk, KeyType: HASH }]
  AttributeDefinitions: [&pks { AttributeName: pk, AttributeType: S }]
- TableName: range
  BillingMode: PAY_PER_REQUEST
  KeySchema: &keys [*pk, { AttributeName: sk, KeyType: RANGE }]
  AttributeDefinitions: [*pks, &sks { AttributeName: sk, AttributeType: S }]
- TableName: indexed
  BillingMode: PAY_PER_REQUEST
  KeySchema: *keys
  AttributeDefinitions:
    - *pks
    - *sks
    - { AttributeName: g, AttributeType: S }
    - { AttributeName: gs, AttributeType: S }
    - { AttributeName: gk, AttributeType: S }
    - { AttributeName: l, AttributeType: S }
    - { AttributeName: lk, AttributeType: S }
  GlobalSecondaryIndexes:
    - IndexName: gsi
      KeySchema: [{ AttributeName: g, KeyType: HASH }, { AttributeName: gs, KeyType: RANGE }]
      Projection: { ProjectionType: ALL }
    - IndexName: gsi-keys
      KeySchema: [{ AttributeName: gk, KeyType: HASH }]
      Projection: { ProjectionType: KEYS_ONLY }
  LocalSecondaryIndexes:
    - IndexName: lsi
      KeySchema: [*pk, { AttributeName: l, KeyType: RANGE }]
      Projection: { ProjectionType: ALL }
    - IndexName: lsi-keys
      KeySchema: [*pk, { AttributeName: lk, KeyType: RANGE }]
      Projection: { ProjectionType: KEYS_ONLY }
  StreamSpecification: { StreamEnabled: true, StreamViewType: NEW_AND_OLD_IMAGES }
  TimeToLiveSpecification: { Enabled: true, AttributeName: ttl }
  PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true }
