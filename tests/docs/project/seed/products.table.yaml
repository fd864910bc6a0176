TableName: products
BillingMode: PAY_PER_REQUEST
AttributeDefinitions:
  - { AttributeName: id, AttributeType: S }
  - { AttributeName: tenant, AttributeType: S }
  - { AttributeName: price, AttributeType: "N" }
KeySchema: [{ AttributeName: id, KeyType: HASH }]
VectorIndexes:
  - IndexName: by-look
    VectorAttribute: { AttributeName: look }
    Dimensions: 3
    DistanceFunction: COSINE
    Projection: { ProjectionType: ALL }
    SearchSchema:
      - { AttributeName: tenant, SearchSchemaElementType: HASH }
      - { AttributeName: price, SearchSchemaElementType: INLINE_FILTER }
