# Downloaded by checksum: the points, then each labelling. The first labelling is the main one,
# and `classes` counts each one's clusters. The collection is provided for research use.
fcps/atom:
  title: Atom
  source: battery
  shape: [800, 3]
  classes: [2]
  class_sizes: 400
  credit: &fcps Ultsch 2005, in the collection of Gagolewski, SoftwareX 20:101270, 2022
  cite: [ultsch2005, gagolewski2022]
  sha256:
    - e1e63debc6bcdc0fc72424212fad129dee5e83d5e3bd21fc15e8d8dcc17be026
    - 322d2981d9c65eee43d8efdde94830f386135839b332b0315fae324c308af8f7
fcps/chainlink:
  title: Chainlink
  source: battery
  shape: [1000, 3]
  classes: [2]
  class_sizes: 500
  credit: *fcps
  cite: [ultsch2005, gagolewski2022]
  sha256:
    - 0aedc50b5a3925c886f05373b1c35d69dabc43c696f7d7f6fe4ce4430bb2a7fa
    - 2fd5f809acf8729df17f211ff17f81000d67a2603306111ff80434a448930a3a
fcps/engytime:
  title: EngyTime
  source: battery
  shape: [4096, 2]
  classes: [2, 2]
  class_sizes: 2048
  credit: *fcps
  cite: [ultsch2005, gagolewski2022]
  sha256:
    - 10afcc5190414fb59a70464527716001748d6d2a71dac476e9726557ea89e455
    - f0675de788721371bbd326b510904cfe03344e26b7b67908bc66c9908032a410
    - f054004f81d8cdc2bb0995b9b2b6b4bfc2aa6748651a856b97baea3bb45f3d4d
fcps/hepta:
  title: Hepta
  source: battery
  shape: [212, 3]
  classes: [7]
  class_sizes: [32, 30, 30, 30, 30, 30, 30]
  credit: *fcps
  cite: [ultsch2005, gagolewski2022]
  sha256:
    - dff03b2aef4fe022b353071d851f629f242d053b869c5dcec9a11f69eb42a4ae
    - 7491d9820cc355d9de304280a743b45385ebb68889cf55b7e57ce754bcfa9dc5
fcps/lsun:
  title: Lsun
  source: battery
  shape: [400, 2]
  classes: [3]
  class_sizes: [200, 100, 100]
  credit: *fcps
  cite: [ultsch2005, gagolewski2022]
  sha256:
    - 8363ee106fab40c4b01f24a11ecc2160dc6d755e082b21a485dd4d6ee3052e5d
    - dfede92a51d8829f276a68847fc9f0e7027e9a561f68162b887e1d714931050a
fcps/target:
  title: Target
  source: battery
  shape: [770, 2]
  classes: [6, 2]
  class_sizes: [395, 363, 3, 3, 3, 3]
  credit: *fcps
  cite: [ultsch2005, gagolewski2022]
  sha256:
    - 78eda32bef2252367fe0b66becda9e0b8bf58ecb907cdeb61285d4e2f7198ab8
    - 948c2c2e62a0571cc93c73537932226ea66d89b05e2b14a960bd1daba811c5a0
    - 4609c1a0471e0166758fa25cdf662f0fdf304825a613a78a0851dd9e8149d36f
fcps/tetra:
  title: Tetra
  source: battery
  shape: [400, 3]
  classes: [4]
  class_sizes: 100
  credit: *fcps
  cite: [ultsch2005, gagolewski2022]
  sha256:
    - 7fcea2b055a21fa88dc697d8ef1dfe47bfd4754e4411cd0ca7475add940a32a1
    - e39e5171e0bc5f433cd9986b06c613ca4155a0efec200cbd24662be0fbd88ba6
fcps/twodiamonds:
  title: TwoDiamonds
  aliases: [2 Diamonds]
  source: battery
  shape: [800, 2]
  classes: [2]
  class_sizes: 400
  credit: *fcps
  cite: [ultsch2005, gagolewski2022]
  sha256:
    - 3c52270627c2fa393a32a034f03abed6051de7176142a26fab908162c7e95fda
    - 25e69f9115d39c3fa88bae1a88dcad518b77034065e7750036470d7588af6ede
fcps/wingnut:
  title: WingNut
  source: battery
  shape: [1016, 2]
  classes: [2]
  class_sizes: 508
  credit: *fcps
  cite: [ultsch2005, gagolewski2022]
  sha256:
    - 27bd086466111b1b0f6b31b801875e0c11464cb5019e1cd2f554960a859bff38
    - aa72d43d9bead2dad71d988562b9bc7c0518b7e9cfa6d39f1c4559612542eb7b
graves/dense:
  title: Dense (Graves)
  source: battery
  shape: [200, 2]
  classes: [2]
  class_sizes: 100
  credit: &graves Graves and Pedrycz 2010, labelled by Cena and Gagolewski, in the collection of Gagolewski, SoftwareX 20:101270, 2022
  cite: [graves2010, gagolewski2022]
  sha256:
    - e2a8b0c1222562105dbb2bfacb827d509534edf9515f7b4a9015868908f13137
    - 999393d698fffb7ec1c3d1a0ac5c7a34770ae5f1b1a33624a69f5bf8a73bb3fe
graves/fuzzyx:
  title: Fuzzy X (Graves)
  source: battery
  shape: [1000, 2]
  classes: [5, 2, 4, 2, 2]
  class_sizes: [217, 212, 210, 200, 161]
  credit: *graves
  cite: [graves2010, gagolewski2022]
  sha256:
    - 3b9af383e5ad0eadee2b0c590668c6570a648ff070a5151b2408496dfccdf5aa
    - da7970bf90121eedce2e04fd443fcd84d9e676c8377fc9191978f5b47e7c963c
    - bde5f06a46c39a9df5519aeaac41da27c21779f10a296c5571692b062c7c24a2
    - 91322114d18193f027328d70177f145e3aa03187b9c5f04eefa26314e99bbdaa
    - 437caff2e80887b94f28eb0a706164066305d3b51b3355b7b3ba9d7fd3307e3d
    - 85d832e948a9c2bbeb9fc3c28bc66d155871f0a243902f3ee831ea57545f2d20
graves/line:
  title: Line (Graves)
  source: battery
  shape: [250, 2]
  classes: [2]
  class_sizes: [200, 50]
  credit: *graves
  cite: [graves2010, gagolewski2022]
  sha256:
    - 71710267366e431e5edcf9b559ef55f93c0ad4ae9e9691a2a315b8a531206a5a
    - df4057e335b1f70f2effbec43e10191158f4f5756c7a13c51f66583bf04cf0fb
graves/parabolic:
  title: Parabolic (Graves)
  source: battery
  shape: [1000, 2]
  classes: [2, 4]
  class_sizes: [508, 492]
  credit: *graves
  cite: [graves2010, gagolewski2022]
  sha256:
    - e514aff351bc10f62daee88dcaf1fdea588c847525a20a437145afea7b2eb92e
    - b4189484a614eabbc1a653ce195924b99bfd7064634b14f70ebbe2a9fbc28c83
    - 1405206a83873ca9cdadccdd2ae57fab615c7241510cd0c3f3580acb9f33ddc6
graves/ring:
  title: Ring (Graves)
  source: battery
  shape: [1000, 2]
  classes: [2]
  class_sizes: 500
  credit: *graves
  cite: [graves2010, gagolewski2022]
  sha256:
    - ce86a8924f813fa49f4ef22cd355b803362f031ea1a64d9b931f28347cb8ecce
    - 8fb3a60abb5a5486c7dcf79f3c0d1eaf73037d29082f0c5d43efbd51f1c822db
graves/ring_noisy:
  title: Ring noisy (Graves)
  source: battery
  shape: [1050, 2]
  classes: [2]
  class_sizes: [505, 502]
  credit: *graves
  cite: [graves2010, gagolewski2022]
  sha256:
    - 3360f10f3c624e53f9d1b4d097e7f9cb3e5311aa4b726f78a966b9c65f7a7b4f
    - bc09894e413f88ee50d6e01a818296a1fb7f6a0e3c7010c2bb9a7db67197a6b1
graves/ring_outliers:
  title: Ring outliers (Graves)
  source: battery
  shape: [1030, 2]
  classes: [5, 2]
  class_sizes: [500, 500, 10, 10, 10]
  credit: *graves
  cite: [graves2010, gagolewski2022]
  sha256:
    - 319a3495de4e17552adbedef1b05ce95a66afa1f131bc1c8393d3c57c6d7fe82
    - 585975a8d9782fa0d005b69c06cd99c08137144071fc6f824af0d8b1e5d430d8
    - 33a9223d8e1cb8e9a0495a738ed4d0f6c1cd6577262544f69467430aa1f5615a
graves/zigzag:
  title: Zigzag (Graves)
  source: battery
  shape: [250, 2]
  classes: [3, 5]
  class_sizes: [150, 50, 50]
  credit: *graves
  cite: [graves2010, gagolewski2022]
  sha256:
    - da3a556839522a0a20599f12eab4b6ef7769f574c2b4c19ad22854cd7ec5781e
    - 6a16565ef6242d7fc06305edecacebd5d481313751a86d77ad5c759416c6ab01
    - 64337e066bfe471e89104fb7277ab34df0245544e0c9fb136e4062e660f66454
graves/zigzag_noisy:
  title: Zigzag noisy (Graves)
  source: battery
  shape: [300, 2]
  classes: [3, 5]
  class_sizes: [159, 52, 51]
  credit: *graves
  cite: [graves2010, gagolewski2022]
  sha256:
    - b2fc23bbbdf3a341153b875a561fd6055b0facce4eff42254c205632084e7ade
    - c055f23870aff5ba50fbc47b3e266cf403efe559e96f9139c7df07bb405fd39c
    - 0c39b27796122ff6f338e7665b84f06d60d4f8fea7f98d3077cd62469be56a7a
graves/zigzag_outliers:
  title: Zigzag outliers (Graves)
  source: battery
  shape: [280, 2]
  classes: [3, 5]
  class_sizes: [150, 50, 50]
  credit: *graves
  cite: [graves2010, gagolewski2022]
  sha256:
    - 2eb37e9a451e0364e5c765fafbd38a867a43fffb60c0efefaf1178fc936a2632
    - db5775d6519801298ae59e536cc4e43e4680329bd7d71eb930a14decaf00d339
    - 5fd7c85a27a3da2c864605dc53f892f864dcec08266c19e318bd8aedb6d1ab25
other/chameleon_t4_8k:
  title: Chameleon t4.8k
  aliases: [t4.8k, cluto-t4-8k]
  source: battery
  shape: [8000, 2]
  classes: [6]
  class_sizes: [1741, 1669, 1559, 965, 658, 647]
  credit: &other Various sources, listed in the collection of Gagolewski, SoftwareX 20:101270, 2022
  cite: [gagolewski2022]
  sha256:
    - 71fcee5a4f248c83dba2c019ca332fb23ad49d04f242f3a2fe1fb92a4b89de8e
    - 2a70e156e4aef7333a08169908cd481bf192e69f1c4a12ccd5b482a77750548a
other/chameleon_t5_8k:
  title: Chameleon t5.8k
  aliases: [t5.8k, cluto-t5-8k]
  source: battery
  shape: [8000, 2]
  classes: [6]
  class_sizes: [1193, 1188, 1166, 1160, 1056, 1050]
  credit: *other
  cite: [gagolewski2022]
  sha256:
    - 3b0461b74b00b28c51b956eb725da426df8366570516ded0c94c2c1acea40eec
    - e7f7b9c64ddcf9f5bf23b7df7bbfab9d913929f2b7d3a66f9aefcd50e7b04344
other/chameleon_t7_10k:
  title: Chameleon t7.10k
  aliases: [t7.10k, cluto-t7-10k]
  source: battery
  shape: [10000, 2]
  classes: [9]
  class_sizes: [2722, 2198, 1031, 975, 615, 589, 349, 332, 263]
  credit: *other
  cite: [gagolewski2022]
  sha256:
    - 073b6e9be60184789c5254ea548df7c93dc6389af51a68ae250350b27c614ac6
    - 3e1771853d2f22ff31106cd87e26efa4acc0471bd5fe5d5e999d6e5ee7fab315
other/chameleon_t8_8k:
  title: Chameleon t8.8k
  aliases: [t8.8k, cluto-t8-8k]
  source: battery
  shape: [8000, 2]
  classes: [8]
  class_sizes: [1554, 1451, 1450, 1383, 1110, 350, 181, 175]
  credit: *other
  cite: [gagolewski2022]
  sha256:
    - 6691f3df316a64e649a2c295d961dcefce22a9aa371869938ff953a1cce21e31
    - 18c0a08bebf023e0557c301401104cb3c59b7a4752209ef68b03f794edd24b98
other/hdbscan:
  title: HDBSCAN example
  source: battery
  shape: [2309, 2]
  classes: [6]
  class_sizes: [410, 366, 326, 306, 207, 184]
  credit: *other
  cite: [gagolewski2022]
  sha256:
    - e0409bac2e8589f6128881b23bed01333cfed72dd9ad93e3a9cdefcbf1af1f47
    - 92b5abe77b311a573113ee804fa6311068df915696f27fcbc8a09b689e93cc34
other/iris:
  title: Iris (collection)
  source: battery
  shape: [150, 4]
  classes: [3]
  class_sizes: 50
  credit: *other
  cite: [fisher_iris, gagolewski2022]
  sha256:
    - 5a4b82f7367b2957e7ac43366338e981b012dbf5c7bd6aaab8c0fe5623d1b976
    - 1f6d0d84bb2a111320c116ec8039585e1fa1820d1d9fa3dd9a4853226f67c8f8
other/iris5:
  title: Iris5
  source: battery
  shape: [105, 4]
  classes: [3]
  class_sizes: [5, 50, 50]
  credit: *other
  cite: [fisher_iris, gagolewski2022]
  sha256:
    - c031e9ce04de0979f1048850d377e1c3036e2d4fad013855d1402e80f17cbf11
    - aba5c66d747e8a7d471c3c96cef783f9cd8f8bbf4c9a410bdcc581ecd89a833e
other/square:
  title: Square (collection)
  source: battery
  shape: [1000, 2]
  classes: [2]
  class_sizes: 500
  credit: *other
  cite: [gagolewski2022]
  sha256:
    - c2de51a0285b57bb11a3c003d9ccf7c502c3dab8386a4c7ae883a1cb39f80227
    - 042b39347ae46d4badf69848782a1634c447065152cd1616dfe4e43f4f192dae
sipu/a1:
  title: A1
  source: battery
  shape: [3000, 2]
  classes: [20]
  class_sizes: 150
  credit: &sipu Fränti and Sieranoja 2018, in the collection of Gagolewski, SoftwareX 20:101270, 2022
  cite: [franti2018, gagolewski2022]
  sha256:
    - 78fa5df93f95249e58e3ec7408c9889d738da4d1da89813ed2dee3c7b5a713c4
    - 991542b1d7753c070b868b682227c50fe7c7d1cb37fd692e04beaeebb8dc3281
sipu/a2:
  title: A2
  source: battery
  shape: [5250, 2]
  classes: [35]
  class_sizes: 150
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - cd2c541fa80064119e59d3a386fbb46c8c5e290da1b54be5471a08695a2179f7
    - 9c4857d21c7f97d7b05d5d93fbb24e91c60712c1c5e26cc2e960d2416844f393
sipu/a3:
  title: A3
  source: battery
  shape: [7500, 2]
  classes: [50]
  class_sizes: 150
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - f6f9d0fc400876d11e495b80f2e4be9a030a89425ddd7437a83d7274d40dd3da
    - 8f5c7bfca7c7de8d296563f41778f6ec828585e22ac8bb92ed92be4f53922afa
sipu/aggregation:
  title: Aggregation
  aliases: [Aggr, Agg]
  source: battery
  shape: [788, 2]
  classes: [7]
  class_sizes: [273, 170, 130, 102, 45, 34, 34]
  credit: Gionis, Mannila and Tsaparas 2007, via Fränti and Sieranoja 2018, in the collection of Gagolewski, SoftwareX 20:101270, 2022
  cite: [gionis2007, franti2018, gagolewski2022]
  sha256:
    - 59ddd9d8f2c66541074aa3dc3469a00c0465245c201ddb73e324353ba4e918e2
    - f12a35f339e700b7b8ea6c78277649dad2fd08c5c35843f518c9f3422873a57e
sipu/birch1:
  title: Birch1
  source: battery
  shape: [100000, 2]
  classes: [100]
  class_sizes: [1011, 982, 998, 1013, 1002, 982, 1023, 999, 999, 992, 1001, 1007, 980, 997, 998,
    1007, 990, 989, 1028, 989, 993, 1002, 998, 1034, 1016, 979, 1005, 994, 992, 1019, 998, 991,
    1007, 973, 996, 999, 994, 988, 1002, 981, 1022, 993, 991, 1019, 996, 1021, 991, 1009, 1009, 998,
    995, 1000, 1017, 981, 1012, 998, 1001, 1002, 987, 1005, 1005, 975, 1024, 992, 992, 996, 1013,
    972, 1016, 993, 1018, 993, 980, 999, 1011, 1007, 983, 998, 1017, 1001, 986, 1017, 1003, 1022,
    1012, 1004, 1018, 1025, 1002, 988, 993, 1003, 996, 991, 995, 983, 1003, 975, 1014, 990]
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - ea519ed9d896ef54ff0d1acae0298bc859915610057825ac796c078b8c2724c1
    - 989283c30436b8be9c1fc6a6bcf897abdb8b9b5627c9852fec1b8517bde499f1
sipu/birch2:
  title: Birch2
  source: battery
  shape: [100000, 2]
  classes: [100]
  class_sizes: [1000, 1000, 1000, 1000, 1002, 997, 999, 1002, 1000, 1000, 1000, 1000, 1000, 1000,
    1000, 1000, 999, 1000, 1000, 1000, 1001, 999, 1001, 1000, 1000, 1000, 1000, 1000, 1000, 1000,
    1001, 999, 999, 1001, 1000, 1000, 1000, 1000, 1000, 1000, 1001, 1000, 998, 1002, 1001, 998,
    1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1001, 998, 1001, 1000, 1000, 1000, 1000, 1000,
    1000, 1000, 1000, 1000, 999, 999, 1004, 999, 1000, 999, 1000, 1000, 1000, 1000, 1000, 1000,
    1000, 1000, 1001, 997, 1002, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1001, 997, 1002,
    1000, 1000, 1000, 1000, 1000, 1000]
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - 29c5e53b5ef35b0e6e7723a3e6969cf57164bd03c44ac0130c56b018cc6a8043
    - 8303794b92c44978a9435d642bbd6d4582d1e2b1b589471b5c9b45ea4d1b25fb
sipu/compound:
  title: Compound
  aliases: [Zahn's Compound]
  source: battery
  shape: [399, 2]
  classes: [6, 4, 5, 4, 5]
  class_sizes: [158, 92, 50, 45, 38, 16]
  credit: Zahn 1971, via Fränti and Sieranoja 2018, in the collection of Gagolewski, SoftwareX 20:101270, 2022
  cite: [zahn1971, franti2018, gagolewski2022]
  sha256:
    - 2ad70540bc2b47aaa03e78d72ab8e4d0c06fa9e1f7b96a8184a13e4ec28c666a
    - e9fc72b1ddf6f8762e1d7efad2604f06b970bcf5a7fb3290ae2d3cc9a42e748c
    - 6665cb0887d2992b8bff255d9c58c675347053a35d6f507f81629a656f4deaea
    - e46303381ea7679d0dfc194d284fe6fa005fc6688bf1a7856d75311c4fa680e9
    - eb6437a4509ecff7400ffd5c4a79726b99791cd58fe2ab32a5943f47f4cb4e2a
    - 7adb8d97b720b70577e47e1207b7a4f10803c41d6058afaae2e8ab1610729a2e
sipu/d31:
  title: D31
  source: battery
  shape: [3100, 2]
  classes: [31]
  class_sizes: 100
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - e5823a38cde5b0098ef050a98eceef137b8401a0117fd92ca20c95817df6e605
    - 98bc0f45c96795e00d068077c307b35a27e37c1abad19d72ff5481338e8337b8
sipu/flame:
  title: Flame
  source: battery
  shape: [240, 2]
  classes: [2, 2]
  class_sizes: [153, 87]
  credit: Fu and Medico 2007, via Fränti and Sieranoja 2018, in the collection of Gagolewski, SoftwareX 20:101270, 2022
  cite: [fu2007, franti2018, gagolewski2022]
  sha256:
    - b00a1c205d7d97f6276c158355a3544d383cde50d0cfbc20052e36ee4afa624a
    - 1336bd7243f5dd7f4e65d55185fad01ae646c1c41276ebd5b3331c394ab19207
    - a75c3d7a82a5c80c2be3c115c413ea59fba1f3126d4779fa13d11cb10ddd1470
sipu/jain:
  title: Jain
  aliases: [Jain's toy]
  source: battery
  shape: [373, 2]
  classes: [2]
  class_sizes: [276, 97]
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - 4aa73f6547938f9860b50ed3b4288027afa779927d1447eba39ccde8ada8fe7f
    - faeedfb17db3a7518c347a3a24f1dcac76f2fc7ff1c366ad0157c0d95fc0549c
sipu/pathbased:
  title: Pathbased
  aliases: [Path-based1, Path]
  source: battery
  shape: [300, 2]
  classes: [3, 4]
  class_sizes: [110, 97, 93]
  credit: Chang and Yeung 2008, via Fränti and Sieranoja 2018, in the collection of Gagolewski, SoftwareX 20:101270, 2022
  cite: [chang2008, franti2018, gagolewski2022]
  sha256:
    - 21d604a7c11d258deb82d12db370a731bd0747ce093c1e1e7157f4d2fdd1942c
    - 1768488828e6d72490f934a9e0a5f103c34f00044e95e57f519992f2277a0845
    - 36f43e8e30ba004ffcccf5978223d09e019dc15673ef0c7e4df783baf3c2025f
sipu/r15:
  title: R15
  source: battery
  shape: [600, 2]
  classes: [15, 9, 8]
  class_sizes: 40
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - 3b939dd0880262b4eaee2fb866bdb84afd37fe1fc43b91a642209c87c56dbae7
    - 5e62f29725804f7bbae4ea2d6a6703f34791d0e5da90b12cd1a17af17d02a96b
    - 942fa7a155a31766640914b16600d7c148f651b66e105fc1402537b214750635
    - 7ce2731e5e942b4e0d3b4aee08df404d327a1662f3dab5ec5cc473bd46566340
sipu/s1:
  title: S1
  source: battery
  shape: [5000, 2]
  classes: [15]
  class_sizes: [300, 316, 314, 318, 325, 326, 334, 338, 341, 342, 347, 349, 350, 350, 350]
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - 1c98ce81861d49302dab5f62f7f167a66707f868a6ba4d1ad45254b0df76ad15
    - b583261e516f8178987455be18a07891e7995f25e1cae138c0b8b2d0b66e43dd
sipu/s2:
  title: S2
  source: battery
  shape: [5000, 2]
  classes: [15]
  class_sizes: [300, 317, 315, 320, 321, 329, 334, 333, 340, 345, 346, 350, 350, 350, 350]
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - 2851b54c760ccabca735d733a6ba5f934b367315462641b461f4fb5a30004596
    - 31aeb544430e3571556d2e9d514cea4ea7ae9bf8d6867052b06bd7f4af7a5161
sipu/s3:
  title: S3
  source: battery
  shape: [5000, 2]
  classes: [15]
  class_sizes: [300, 321, 316, 323, 322, 331, 333, 337, 334, 337, 346, 350, 350, 350, 350]
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - 013f2299e3d3cd5c59aa24884bd99a24006aad285b870cd5ee03dd626ceae00b
    - 41761cdb8f63777dc08e0b7536aa6a8a814f9e354ae31f70961a29101bfbc641
sipu/s4:
  title: S4
  source: battery
  shape: [5000, 2]
  classes: [15]
  class_sizes: [300, 316, 327, 320, 323, 324, 327, 336, 337, 344, 347, 350, 349, 350, 350]
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - 53320cc3e9b044bcc89b52ab65d20b88fa8aae40c51f887e96f505992dfb449b
    - ffc32b730a434f9c7a973fdfb9a79c3f6f8be4cbcc2484478f84707b0ab59418
sipu/spiral:
  title: Spiral
  aliases: [3-Spiral, Three spirals, 3 Spirals]
  source: battery
  shape: [312, 2]
  classes: [3]
  class_sizes: [101, 105, 106]
  credit: Chang and Yeung 2008, via Fränti and Sieranoja 2018, in the collection of Gagolewski, SoftwareX 20:101270, 2022
  cite: [chang2008, franti2018, gagolewski2022]
  sha256:
    - ad55d304b08979778e27cf3f5d8a9bf82ec5d0c8b658ea53f8a63990a2a9bfc1
    - 6a47fdca489242cf14b31d8de50b49b2e4e8b8c56f92eeee94456b685bdc19e4
sipu/unbalance:
  title: Unbalance
  aliases: [Unbalanced]
  source: battery
  shape: [6500, 2]
  classes: [8]
  class_sizes: [2000, 2000, 2000, 100, 100, 100, 100, 100]
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - 8fbc2ea0b2a7e569918d6083790838080671fbd00b51f8fb90c0fd43044284bb
    - 3f2f56e71f0037c2d6fa3c65974d49532909bf588e471bbc4bd1c71119f6ffd6
sipu/worms_2:
  title: Worms 2D
  aliases: [Worms2]
  source: battery
  shape: [105600, 2]
  classes: [35]
  class_sizes: [3120, 4560, 4368, 4008, 3648, 3144, 1992, 1008, 4464, 936, 2904, 1296, 2496, 2328,
    4968, 5880, 3696, 4896, 2160, 2160, 3048, 5640, 1752, 1176, 4968, 4920, 768, 2472, 1392, 1752,
    3840, 2664, 840, 3336, 3000]
  credit: *sipu
  cite: [franti2018, gagolewski2022]
  sha256:
    - 5d6ab7ff31ed90facd913f8a81e7a230d2e6ae7def0eb0c67d2e901c76d50158
    - 05037c553809abe120c58a76fcf4eb13a65276fcb1af433fb40bd51c8bcc41b2

# Short names for the sets that papers use.
atom: {same_as: fcps/atom}
chainlink: {same_as: fcps/chainlink}
engytime: {same_as: fcps/engytime}
hepta: {same_as: fcps/hepta}
lsun: {same_as: fcps/lsun}
target: {same_as: fcps/target}
tetra: {same_as: fcps/tetra}
twodiamonds: {same_as: fcps/twodiamonds}
wingnut: {same_as: fcps/wingnut}
chameleon_t4_8k: {same_as: other/chameleon_t4_8k}
chameleon_t5_8k: {same_as: other/chameleon_t5_8k}
chameleon_t7_10k: {same_as: other/chameleon_t7_10k}
chameleon_t8_8k: {same_as: other/chameleon_t8_8k}
iris5: {same_as: other/iris5}
a1: {same_as: sipu/a1}
a2: {same_as: sipu/a2}
a3: {same_as: sipu/a3}
aggregation: {same_as: sipu/aggregation}
birch1: {same_as: sipu/birch1}
birch2: {same_as: sipu/birch2}
compound: {same_as: sipu/compound}
d31: {same_as: sipu/d31}
flame: {same_as: sipu/flame}
jain: {same_as: sipu/jain}
pathbased: {same_as: sipu/pathbased}
r15: {same_as: sipu/r15}
s1: {same_as: sipu/s1}
s2: {same_as: sipu/s2}
s3: {same_as: sipu/s3}
s4: {same_as: sipu/s4}
spiral: {same_as: sipu/spiral}
unbalance: {same_as: sipu/unbalance}
worms_2: {same_as: sipu/worms_2}
