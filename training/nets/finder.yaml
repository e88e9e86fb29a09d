# A slim YOLO with one output level, at stride 8. The coarser levels are there for context:
# a cell must see a whole card to say where its centre lies.
nc: 3
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Bottleneck, [48, True, 1, [3, 3], 1.0]]  # 3: stride 8
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, Bottleneck, [64, True, 1, [3, 3], 1.0]]  # 5: stride 16
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 1, Bottleneck, [96, True, 1, [3, 3], 1.0]]
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, Conv, [64, 1, 1]]
  - [-1, 1, Bottleneck, [64, True, 1, [3, 3], 1.0]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [64, 1, 1]]
  - [-1, 1, Conv, [64, 3, 1]]
  - [-1, 1, Conv, [96, 1, 1]]
  - [-1, 1, nn.Conv2d, [96, 17, 1]]  # the channels of vision/tensors.py
