AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::LanguageExtensions
Parameters:
  Env: { Type: String, Default: test }
Mappings:
  Sizes:
    test: { Reads: 5 }
Conditions:
  IsTest: !And [!Equals [!Ref Env, test], !Not [!Equals [!Ref AWS::Region, ""]]]
Resources:
  Users:
    Type: AWS::DynamoDB::Table
    Condition: IsTest
    Properties:
      # A comment, and below it a name that is folded over two lines.
      TableName: !Sub >-
        users-${Env}
      AttributeDefinitions: &attributes
        - AttributeName: id
          AttributeType: S
      KeySchema: &keys
        - AttributeName: id
          KeyType: HASH
      ProvisionedThroughput:
        ReadCapacityUnits: !FindInMap [Sizes, !Ref Env, Reads]
        WriteCapacityUnits: !If [IsTest, 1, !Ref AWS::NoValue]
      StreamSpecification:
        StreamViewType: NEW_IMAGE
      TimeToLiveSpecification:
        AttributeName: !Select [0, !Split [",", "expires,other"]]
        Enabled: true
      Tags:
        - Key: team
          Value: !Join ["-", [shop, !Ref Env]]
  Fn::ForEach::Tables:
    - Name
    - [Orders, Carts]
    - ${Name}:
        Type: AWS::DynamoDB::GlobalTable
        Properties:
          AttributeDefinitions: *attributes
          KeySchema: *keys
          BillingMode: PAY_PER_REQUEST
          Replicas:
            - Region: us-east-1
              DeletionProtectionEnabled: true
  Inner:
    Type: AWS::Serverless::Application
    Properties:
      Location: inner.template
      Parameters: { Name: sessions }
