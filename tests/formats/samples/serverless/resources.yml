Resources:
  Users:
    Type: AWS::Serverless::SimpleTable
    Properties:
      TableName: ${self:custom.${sls:stage}.table}
