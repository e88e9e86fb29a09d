# ResNet-18's stem and the first block of three of its stages, and a light head at stride 4.
nc: 1
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [64, 7, 2]]
  - [-1, 1, nn.MaxPool2d, [3, 2, 1]]
  # Ultralytics has no such block, so hands.py puts its own in these three places.
  - [-1, 1, Conv, [64, 3, 1]]  # 2: stride 4
  - [-1, 1, Conv, [128, 3, 2]]  # 3: stride 8
  - [-1, 1, Conv, [256, 3, 2]]
  - [-1, 1, Conv, [64, 1, 1]]  # 5: stride 16
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, Bottleneck, [64, True, 1, [3, 3], 1.0]]  # a sleeve is known by the hand at its far end
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, Conv, [64, 3, 1]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [32, 1, 1]]
  - [-1, 1, Conv, [32, 3, 1]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 2], 1, Concat, [1]]
  - [-1, 1, Conv, [16, 1, 1]]
  - [-1, 1, nn.Conv2d, [16, 1, 3, 1, 1]]
